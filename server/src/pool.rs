//! The search pool: a fixed number of threads, away from the async executor, that take the most
//! urgent search first.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::thread;

use engine::search::Signals;
use model::{ApiError, ErrorKind};
use parking_lot::{Condvar, Mutex, MutexGuard};
use tokio::sync::oneshot;

/// Hints and analysis are refused when this many searches would go before them. A game's move never is.
const MAX_WAITING: usize = 64;
#[cfg(target_os = "linux")]
const SEARCH_NICENESS: i32 = 5;

/// The most urgent first. From `Exhibition` on, a search is cut short when a more urgent one needs its thread.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Priority {
    /// A move that a person is waiting for.
    Move,
    Hint,
    /// A move in a game between two engines, or one that may take so long that it would hold up others.
    Exhibition,
    /// The first look at a position.
    Analysis,
    Review,
    /// The rest of an analysis.
    Deepening,
}

/// A search's place in the queue: its priority, and then the order of arrival.
type Ticket = (Priority, u64);

const FIRST_TO_YIELD: Ticket = (Priority::Exhibition, 0);

type Work = Box<dyn FnOnce(&Signals) + Send>;

struct Job {
    signals: Arc<Signals>,
    work: Work,
}

#[derive(Default)]
struct Queue {
    waiting: BTreeMap<Ticket, Job>,
    running: BTreeMap<Ticket, Arc<Signals>>,
    arrivals: u64,
}

struct Shared {
    queue: Mutex<Queue>,
    has_work: Condvar,
    threads: usize,
}

#[derive(Clone)]
pub struct Pool(Arc<Shared>);

impl Pool {
    pub fn for_this_machine() -> Pool {
        // Two at least, so that one long search does not hold up every other game.
        Pool::new(thread::available_parallelism().map_or(2, usize::from).max(2))
    }

    fn new(threads: usize) -> Pool {
        let shared = Arc::new(Shared { queue: Mutex::default(), has_work: Condvar::new(), threads });
        for _ in 0..threads {
            let shared = Arc::clone(&shared);
            thread::spawn(move || shared.serve());
        }
        Pool(shared)
    }

    /// How many threads have nothing to do. A search that is starting may borrow their cores.
    pub fn idle_threads(&self) -> usize {
        let queue = self.0.queue.lock();
        self.0.threads.saturating_sub(queue.running.len() + queue.waiting.len())
    }

    pub fn waiting(&self) -> usize {
        self.0.queue.lock().waiting.len()
    }

    /// Runs a search. Dropping the future cancels it, whether it is waiting or running.
    pub async fn run<T: Send + 'static>(
        &self,
        priority: Priority,
        work: impl FnOnce(&Signals) -> T + Send + 'static,
    ) -> Result<T, ApiError> {
        let (sender, result) = oneshot::channel();
        let work = Box::new(move |signals: &Signals| _ = sender.send(work(signals)));
        let _claim = Claim {
            shared: &self.0,
            ticket: self.0.enqueue(priority, Job { signals: Arc::default(), work })?,
        };
        result.await.map_err(|_| ErrorKind::Internal.because("The engine failed in its search."))
    }
}

struct Claim<'a> {
    shared: &'a Shared,
    ticket: Ticket,
}

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        let mut queue = self.shared.queue.lock();
        queue.waiting.remove(&self.ticket);
        if let Some(signals) = queue.running.get(&self.ticket) {
            signals.stop();
        }
    }
}

impl Shared {
    fn enqueue(&self, priority: Priority, job: Job) -> Result<Ticket, ApiError> {
        let mut queue = self.queue.lock();
        let is_refusable = matches!(priority, Priority::Hint | Priority::Analysis);
        if is_refusable && queue.waiting.range(..(priority, u64::MAX)).count() >= MAX_WAITING {
            return Err(ErrorKind::Busy.because("The engine is busy. Try again in a moment."));
        }
        queue.arrivals += 1;
        let ticket = (priority, queue.arrivals);
        queue.waiting.insert(ticket, job);

        let unserved = queue.waiting.keys().skip(self.threads - queue.running.len());
        for (waiting, (running, signals)) in unserved.zip(queue.running.range(FIRST_TO_YIELD..).rev()) {
            if waiting.0 < running.0 {
                signals.stop();
            }
        }
        self.has_work.notify_one();
        Ok(ticket)
    }

    fn serve(&self) {
        // Searches fill every core, and must not keep requests or the browser waiting for one. Only on
        // Linux does this touch the thread alone.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::nice(SEARCH_NICENESS);
        let mut queue = self.queue.lock();
        loop {
            let Some((ticket, Job { signals, work })) = queue.waiting.pop_first() else {
                self.has_work.wait(&mut queue);
                continue;
            };
            queue.running.insert(ticket, Arc::clone(&signals));
            // A panic drops the job's sender, which is how its caller hears of it.
            let search = AssertUnwindSafe(|| work(&signals));
            _ = MutexGuard::unlocked(&mut queue, || catch_unwind(search));
            queue.running.remove(&ticket);
        }
    }
}

#[cfg(test)]
mod tests {
    use futures::{FutureExt, poll};

    use super::*;

    /// Takes the pool's thread, and keeps it until it is stopped.
    async fn occupy(pool: &Pool, priority: Priority) -> impl Future<Output = Result<(), ApiError>> {
        let (started, has_started) = oneshot::channel();
        let search = pool.run(priority, |signals| {
            started.send(()).unwrap();
            while !signals.is_stopped() {
                thread::yield_now();
            }
        });
        let mut search = search.boxed();
        assert!(poll!(&mut search).is_pending());
        has_started.await.unwrap();
        search
    }

    #[tokio::test]
    async fn a_more_urgent_search_cuts_a_yielding_one_short() {
        use Priority::*;
        let pool = Pool::new(1);
        for (urgent, priority) in [
            (Move, Exhibition),
            (Move, Analysis),
            (Move, Review),
            (Exhibition, Deepening),
            (Analysis, Deepening),
        ] {
            let yielding = occupy(&pool, priority).await;
            assert_eq!(pool.run(urgent, |_| 7).await, Ok(7));
            assert_eq!(yielding.await, Ok(()));
        }
    }

    #[tokio::test]
    async fn dropping_a_search_frees_its_thread_for_the_most_urgent() {
        let (pool, order) = (Pool::new(1), Arc::new(Mutex::new(Vec::new())));
        let blocker = occupy(&pool, Priority::Move).await;
        let mut waiting =
            futures::future::join_all([Priority::Analysis, Priority::Hint, Priority::Move].map(|priority| {
                let order = Arc::clone(&order);
                pool.run(priority, move |_| order.lock().push(priority))
            }));
        assert!(poll!(&mut waiting).is_pending());
        drop(blocker);
        waiting.await;
        assert_eq!(*order.lock(), [Priority::Move, Priority::Hint, Priority::Analysis]);
    }

    #[tokio::test]
    async fn a_panic_costs_only_its_own_search() {
        let pool = Pool::new(1);
        let failed: Result<(), _> = pool.run(Priority::Move, |_| panic!("on purpose")).await;
        assert_eq!(failed.unwrap_err().kind, ErrorKind::Internal);
        assert_eq!(pool.run(Priority::Move, |_| 7).await, Ok(7));
    }

    #[tokio::test]
    async fn a_full_queue_refuses_hints_but_not_moves() {
        let pool = Pool::new(1);
        let _blocker = occupy(&pool, Priority::Move).await;
        let mut waiting: Vec<_> =
            (0..=MAX_WAITING).map(|_| pool.run(Priority::Move, |_| ()).boxed()).collect();
        for search in &mut waiting {
            assert!(poll!(search).is_pending());
        }
        assert_eq!(pool.run(Priority::Hint, |_| ()).await.unwrap_err().kind, ErrorKind::Busy);
    }
}
