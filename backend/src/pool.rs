//! The search pool. Each kind of search has a lane with threads of its own, so none can starve another,
//! and the system shares the cores between them.
//!
//! Each search says how long it can wait, and within a lane the earliest deadline goes first. An overdue
//! search takes the thread of the search that has run longest. The interrupted search returns the best
//! result that it has found.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use arbiter::{Game, endgames};
use engine::search::Signals;
use model::{ApiError, ErrorKind};
use parking_lot::{Mutex, MutexGuard};
use strum::VariantArray;
use tokio::sync::oneshot;

use crate::blocking::lower_priority;

/// Hints and analysis are refused when this many would go before them. A game's move never is.
const MAX_WAITING: usize = 64;
/// How often an overdue search asks again for a thread.
const PREEMPT_INTERVAL: Duration = Duration::from_millis(5);

#[derive(Clone, Copy, Debug, PartialEq, VariantArray)]
pub enum Lane {
    /// A move with almost nothing on the clock, which cannot afford to wait for a core.
    TimeTrouble,
    /// A move of a level below the top, which takes milliseconds.
    QuickMove,
    /// A move at full strength, with a person or a clock waiting.
    Move,
    /// A move at full strength in an untimed game between two engines.
    Exhibition,
    Hint,
    Analysis,
    Review,
}

impl Lane {
    /// How many threads the lane may have. Each search has a hash table, so this also bounds the memory.
    fn threads(self, cores: usize) -> usize {
        match self {
            Lane::Move => cores + 2,
            _ => cores.clamp(2, 4),
        }
    }

    /// How far the lane's priority is lowered. Searches fill every core, and must not keep requests waiting.
    fn niceness(self) -> i32 {
        match self {
            Lane::TimeTrouble => 0,
            Lane::QuickMove | Lane::Move | Lane::Hint => 11,
            Lane::Analysis => 13,
            Lane::Exhibition | Lane::Review => 14,
        }
    }
}

/// Waits for the endgame tables that a game's positions and their moves need, so that a verdict does not
/// depend on when it was asked for. It returns at once for a game of chess that never comes near the tables.
pub async fn wait_for_tables(game: &Game) {
    wait_until_ready(&endgames::Request::for_game(game)).await;
}

/// Like [`wait_for_tables`], but for a request that a browser is waiting on. It gives up before the browser
/// does, so that the player is told the reason. The tables go on being built.
pub async fn wait_briefly_for_tables(game: &Game) -> Result<(), ApiError> {
    const MAX_WAIT: Duration = Duration::from_secs(15);
    tokio::time::timeout(MAX_WAIT, wait_for_tables(game)).await.map_err(|_| {
        ErrorKind::Busy.because("Hoplite is building its tables for this ending. Try again in a moment.")
    })
}

/// Waits until the work on these endgame tables is done.
pub async fn wait_until_ready(tables: &endgames::Request) {
    const POLL_INTERVAL: Duration = Duration::from_millis(50);
    while !tables.is_ready() {
        tokio::time::sleep(POLL_INTERVAL).await;
    }
}

/// A search's place in its lane: when it is due, and then the order of arrival.
type Ticket = (Instant, u64);

type Work = Box<dyn FnOnce(&Signals) + Send>;

#[derive(Default)]
struct Queue {
    waiting: BTreeMap<Ticket, Work>,
    /// The searches that are running, in the order of starting.
    running: Vec<(Ticket, Arc<Signals>)>,
    /// How many threads the lane has. A thread lasts for as long as there is work.
    threads: usize,
    arrivals: u64,
}

#[derive(Clone)]
pub struct Pool {
    lanes: Arc<[Mutex<Queue>; Lane::VARIANTS.len()]>,
    cores: usize,
}

impl Pool {
    pub fn for_this_machine() -> Pool {
        Pool::new(thread::available_parallelism().map_or(2, usize::from))
    }

    fn new(cores: usize) -> Pool {
        Pool { lanes: Arc::default(), cores }
    }

    fn queue(&self, lane: Lane) -> MutexGuard<'_, Queue> {
        self.lanes[lane as usize].lock()
    }

    /// How many cores no search is using. A search that is starting may borrow them.
    pub fn idle_cores(&self) -> usize {
        self.cores.saturating_sub(Lane::VARIANTS.iter().copied().map(|lane| self.queue(lane).threads).sum())
    }

    pub fn waiting(&self, lane: Lane) -> usize {
        self.queue(lane).waiting.len()
    }

    /// Runs a search, which cuts another short after `max_wait`, or with `None` waits its turn. Dropping the
    /// future cancels the search, whether it is waiting or running.
    pub async fn run<T: Send + 'static>(
        &self,
        lane: Lane,
        max_wait: Option<Duration>,
        work: impl FnOnce(&Signals) -> T + Send + 'static,
    ) -> Result<T, ApiError> {
        let (sender, result) = oneshot::channel();
        let due = Instant::now() + max_wait.unwrap_or_default();
        let ticket = self.enqueue(lane, due, Box::new(move |signals| _ = sender.send(work(signals))))?;
        let queued = QueuedSearch { pool: self, lane, ticket };
        tokio::select! {
            result = result => result.map_err(|_| ErrorKind::Internal.because("The engine failed in its search.")),
            never = queued.preempt_when_due(), if max_wait.is_some() => never,
        }
    }

    fn enqueue(&self, lane: Lane, due: Instant, work: Work) -> Result<Ticket, ApiError> {
        let busy = || ErrorKind::Busy.because("The engine is busy. Try again in a moment.");
        let mut queue = self.queue(lane);
        queue.arrivals += 1;
        let ticket = (due, queue.arrivals);
        if matches!(lane, Lane::Hint | Lane::Analysis) && queue.waiting.range(..ticket).count() >= MAX_WAITING
        {
            return Err(busy());
        }
        if queue.threads < lane.threads(self.cores) {
            let pool = self.clone();
            thread::Builder::new().spawn(move || pool.serve(lane)).map_err(|_| busy())?;
            queue.threads += 1;
        }
        queue.waiting.insert(ticket, work);
        Ok(ticket)
    }

    fn serve(&self, lane: Lane) {
        lower_priority(lane.niceness());
        let mut queue = self.queue(lane);
        while let Some((ticket, work)) = queue.waiting.pop_first() {
            let signals = Arc::<Signals>::default();
            queue.running.push((ticket, Arc::clone(&signals)));
            // A panic drops the job's sender, which is how its caller hears of it.
            _ = MutexGuard::unlocked(&mut queue, || catch_unwind(AssertUnwindSafe(|| work(&signals))));
            queue.running.retain(|(own, _)| *own != ticket);
        }
        queue.threads -= 1;
    }
}

/// A search's hold on its place in a lane. Dropping it cancels the search.
struct QueuedSearch<'a> {
    pool: &'a Pool,
    lane: Lane,
    ticket: Ticket,
}

impl QueuedSearch<'_> {
    /// From when the search is due until it starts, tells the lane's oldest search to stop. This never
    /// returns.
    async fn preempt_when_due<T>(&self) -> T {
        tokio::time::sleep_until(self.ticket.0.into()).await;
        while self.ask_for_thread() {
            tokio::time::sleep(PREEMPT_INTERVAL).await;
        }
        std::future::pending().await
    }

    /// Returns whether the search is still waiting.
    fn ask_for_thread(&self) -> bool {
        let queue = self.pool.queue(self.lane);
        let is_waiting = queue.waiting.contains_key(&self.ticket);
        if is_waiting && queue.running.len() == self.lane.threads(self.pool.cores) {
            queue.running[0].1.stop();
        }
        is_waiting
    }
}

impl Drop for QueuedSearch<'_> {
    fn drop(&mut self) {
        let mut queue = self.pool.queue(self.lane);
        queue.waiting.remove(&self.ticket);
        if let Some((_, signals)) = queue.running.iter().find(|(own, _)| *own == self.ticket) {
            signals.stop();
        }
    }
}

#[cfg(test)]
mod tests {
    use futures::future::{BoxFuture, join_all};
    use futures::{FutureExt, poll};

    use super::*;

    const HOUR: Duration = Duration::from_secs(3_600);

    /// Takes each of a lane's threads in turn, and keeps it until it is stopped.
    async fn fill(pool: &Pool, lane: Lane) -> Vec<BoxFuture<'_, Result<(), ApiError>>> {
        let mut searches = Vec::new();
        for _ in 0..lane.threads(pool.cores) {
            let (started, has_started) = oneshot::channel();
            let search = pool.run(lane, None, |signals| {
                started.send(()).unwrap();
                while !signals.is_stopped() {
                    thread::sleep(PREEMPT_INTERVAL);
                }
            });
            let mut search = search.boxed();
            assert!(poll!(&mut search).is_pending());
            has_started.await.unwrap();
            searches.push(search);
        }
        searches
    }

    #[tokio::test]
    async fn every_lane_makes_progress_while_all_the_others_are_full() {
        let pool = Pool::new(1);
        for &lane in Lane::VARIANTS {
            let others = Lane::VARIANTS.iter().copied().filter(|&other| other != lane);
            let _full = join_all(others.map(|other| fill(&pool, other))).await;
            assert_eq!(pool.run(lane, None, |_| 7).await, Ok(7));
        }
    }

    #[tokio::test]
    async fn an_overdue_search_goes_first_and_cuts_only_the_longest_short() {
        let pool = Pool::new(1);
        let mut long = fill(&pool, Lane::Move).await;
        let mut patient = pool.run(Lane::Move, Some(HOUR), |_| Instant::now()).boxed();
        assert!(poll!(&mut patient).is_pending());
        let urgent = pool.run(Lane::Move, Some(Duration::ZERO), |_| Instant::now()).await.unwrap();
        assert!(urgent <= patient.await.unwrap());
        assert_eq!(long.remove(0).await, Ok(()));
        let still_running =
            pool.queue(Lane::Move).running.iter().filter(|(_, own)| !own.is_stopped()).count();
        assert!(still_running >= long.len());
    }

    #[tokio::test]
    async fn dropping_a_search_frees_its_thread() {
        let pool = Pool::new(1);
        drop(fill(&pool, Lane::Hint).await);
        assert_eq!(pool.run(Lane::Hint, None, |_| 7).await, Ok(7));
    }

    #[tokio::test]
    async fn a_panic_costs_only_its_own_search() {
        let pool = Pool::new(1);
        for _ in 0..=Lane::Move.threads(1) {
            let failed: Result<(), _> = pool.run(Lane::Move, None, |_| panic!("on purpose")).await;
            assert_eq!(failed.unwrap_err().kind, ErrorKind::Internal);
        }
        assert_eq!(pool.run(Lane::Move, None, |_| 7).await, Ok(7));
    }

    #[tokio::test]
    async fn a_full_queue_refuses_hints_but_not_moves() {
        let pool = Pool::new(1);
        for (lane, is_refused) in [(Lane::Hint, true), (Lane::Move, false)] {
            let _full = fill(&pool, lane).await;
            let mut waiting = Vec::from_iter((0..=MAX_WAITING).map(|_| pool.run(lane, None, |_| ()).boxed()));
            for search in &mut waiting[..MAX_WAITING] {
                assert!(poll!(search).is_pending());
            }
            assert_eq!(poll!(&mut waiting[MAX_WAITING]).is_ready(), is_refused);
        }
    }
}
