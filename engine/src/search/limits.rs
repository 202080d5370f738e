//! When a search ends: limits, signals from other threads, and time management.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use super::{MAX_DEPTH, Score};
use crate::Move;

/// The search ends at the first limit reached. With none, it runs until it is stopped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The deepest iteration, in plies.
    pub depth: Option<u32>,
    /// The number of moves to make, even if that leaves the first depth unfinished.
    pub nodes: Option<u64>,
    /// The number of moves after which no new depth is begun.
    pub soft_nodes: Option<u64>,
    /// The time for this move.
    pub time: Option<Duration>,
    /// The mover's clock, of which the search takes a sensible share.
    pub clock: Option<Clock>,
    /// Stop on finding a mate in at most this many moves.
    pub mate: Option<u32>,
}

impl Limits {
    /// A depth limit alone.
    pub fn depth(plies: u32) -> Limits {
        Limits { depth: Some(plies), ..Limits::default() }
    }

    /// A node limit alone.
    pub fn nodes(nodes: u64) -> Limits {
        Limits { nodes: Some(nodes), ..Limits::default() }
    }

    /// A soft node limit alone. The search finishes the depth in which it passes the limit, so no work is lost.
    pub fn soft_nodes(nodes: u64) -> Limits {
        Limits { soft_nodes: Some(nodes), ..Limits::default() }
    }

    /// A time limit alone.
    pub fn time(time: Duration) -> Limits {
        Limits { time: Some(time), ..Limits::default() }
    }

    /// The stricter depth, node and time limits. Where both have a clock or a mate, `self`'s is kept.
    ///
    /// ```
    /// use engine::search::Limits;
    ///
    /// let limits = Limits::depth(8).and(Limits::nodes(5_000)).and(Limits::depth(12));
    /// assert_eq!((limits.depth, limits.nodes, limits.time), (Some(8), Some(5_000), None));
    /// ```
    #[must_use]
    pub fn and(self, other: Limits) -> Limits {
        Limits {
            depth: stricter(self.depth, other.depth),
            nodes: stricter(self.nodes, other.nodes),
            soft_nodes: stricter(self.soft_nodes, other.soft_nodes),
            time: stricter(self.time, other.time),
            clock: self.clock.or(other.clock),
            mate: self.mate.or(other.mate),
        }
    }
}

fn stricter<T: Ord>(a: Option<T>, b: Option<T>) -> Option<T> {
    a.into_iter().chain(b).min()
}

/// A player's clock.
///
/// ```
/// use std::time::Duration;
///
/// use engine::search::{Clock, Limits, Request, Searcher, Signals};
/// use engine::{Game, Position, Variant};
///
/// let mut limits = Limits::default();
/// let remaining = Duration::from_secs(60);
/// limits.clock = Some(Clock { remaining, increment: Duration::ZERO, moves_to_go: None });
///
/// // On the clock, the only legal move is played at once.
/// let game = Game::new(Position::from_fen("k7/8/8/8/8/8/1r6/K6r w", Variant::Sacrifice)?);
/// let report = Searcher::new(1).search(&Request::new(&game, limits), &Signals::default(), |_| {});
/// assert_eq!(report.depth, 1);
/// assert_eq!(report.best_move().unwrap().to_string(), "a1b2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    /// The time left, less whatever will be lost in passing the move on.
    pub remaining: Duration,
    /// The time added after each move.
    pub increment: Duration,
    /// The moves until the clock is refilled, if it will be.
    pub moves_to_go: Option<u32>,
}

impl Clock {
    /// How many more moves the remaining time is spread over.
    const HORIZON: u32 = 20;

    /// The usual time after which no new depth is begun, and the time at which the search is cut off.
    fn allot(self) -> (Duration, Duration) {
        let moves = self.moves_to_go.map_or(Clock::HORIZON, |moves| moves.clamp(1, Clock::HORIZON));
        let share = (self.remaining / moves).saturating_add(self.increment / 4 * 3);
        let hard = share.saturating_mul(4).min(self.remaining / 4 * 3);
        ((share / 5 * 3).min(hard), hard)
    }
}

/// Lets another thread steer a search. Each search gets its own, since a stop cannot be undone.
///
/// ```
/// use std::thread;
///
/// use engine::search::{Limits, Request, Searcher, Signals};
/// use engine::{Game, Position, Variant};
///
/// let game = Game::new(Position::start(Variant::Sacrifice));
/// let (endless, signals) = (Request::new(&game, Limits::default()), Signals::default());
/// let report = thread::scope(|scope| {
///     let search = scope.spawn(|| Searcher::new(1).search(&endless, &signals, |_| {}));
///     signals.stop();
///     search.join().unwrap()
/// });
/// assert!(game.position().is_legal(report.best_move().unwrap()));
/// ```
#[derive(Debug, Default)]
pub struct Signals {
    stopped: AtomicBool,
    pondering: AtomicBool,
}

impl Signals {
    /// Ends the search as soon as possible.
    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    /// Whether the search has been told to stop.
    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }

    /// While a search ponders, on the opponent's time, its own time does not run.
    pub fn set_pondering(&self, pondering: bool) {
        self.pondering.store(pondering, Relaxed);
    }

    /// Whether the search is pondering.
    pub fn is_pondering(&self) -> bool {
        self.pondering.load(Relaxed)
    }
}

/// What a finished depth concluded.
#[derive(Clone, Copy)]
pub struct Iteration<M> {
    /// In plies.
    pub depth: u32,
    /// The best move.
    pub best: M,
    /// Its score.
    pub score: i32,
    /// All the nodes so far.
    pub nodes: u64,
    /// The share of all nodes that went on the best move.
    pub effort: f64,
    /// The number of moves to choose from.
    pub choices: usize,
}

impl<M: PartialEq> Iteration<M> {
    /// How much of the usual time the move deserves. It is less when the other moves were refuted
    /// cheaply, and more when the search has changed its mind or the score is falling.
    fn difficulty(self, previous: Iteration<M>) -> f64 {
        let rivalry = 2.45 - 1.9 * self.effort;
        let doubt = if self.best == previous.best { 1.0 } else { 1.45 };
        let danger = (1.0 + f64::from(previous.score - self.score) / 80.0).clamp(0.9, 1.5);
        rivalry * doubt * danger
    }
}

/// Applies the limits to one running search.
pub struct Budget<'a, M = Move> {
    limits: Limits,
    first_depth_nodes: Option<u64>,
    signals: &'a Signals,
    began: Instant,
    /// When our own time began to run; pondering moves this on.
    clock_started: Instant,
    soft: Option<Duration>,
    hard: Option<Duration>,
    previous: Option<Iteration<M>>,
}

impl<'a, M: Copy + PartialEq> Budget<'a, M> {
    /// The time runs from now.
    pub fn new(limits: Limits, signals: &'a Signals) -> Budget<'a, M> {
        let (soft, hard) = limits.clock.map(Clock::allot).unzip();
        let now = Instant::now();
        Budget {
            limits,
            first_depth_nodes: limits.nodes,
            signals,
            began: now,
            clock_started: now,
            soft,
            previous: None,
            hard: stricter(hard, limits.time),
        }
    }

    /// Adds a level's depth and nodes. They spare the first depth, since every level looks at all its moves.
    pub fn with_handicap(self, handicap: Limits) -> Budget<'a, M> {
        Budget { limits: self.limits.and(handicap), ..self }
    }

    /// The time since the search began.
    pub fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }

    /// The last depth to search.
    pub fn max_depth(&self) -> u32 {
        self.limits.depth.map_or(MAX_DEPTH, |depth| depth.clamp(1, MAX_DEPTH))
    }

    /// The most nodes that the search may have made by the end of a depth.
    pub fn max_nodes(&self, depth: i32) -> u64 {
        if depth == 1 { self.first_depth_nodes } else { self.limits.nodes }.unwrap_or(u64::MAX)
    }

    /// Whether the search must end now, even in the middle of a depth.
    pub fn is_spent(&mut self) -> bool {
        self.signals.is_stopped() || self.has_used(self.hard)
    }

    /// Whether a finished depth is a good place to end.
    pub fn is_satisfied(&mut self, iteration: Iteration<M>) -> bool {
        let difficulty = iteration.difficulty(self.previous.replace(iteration).unwrap_or(iteration));
        let is_timed = self.hard.is_some() && !self.signals.is_pondering();
        let mate_is_settled = match Score::from_search(iteration.score) {
            // Reductions can hide a faster mate for a few more depths.
            Score::Mate(moves) if is_timed && iteration.depth >= 4 * moves.unsigned_abs() + 4 => true,
            Score::Mate(moves @ 1..) => self.limits.mate.is_some_and(|wanted| moves.unsigned_abs() <= wanted),
            _ => false,
        };
        let is_forced = iteration.choices == 1 && is_timed && self.soft.is_some();
        let allowance =
            self.soft.and_then(|soft| Duration::try_from_secs_f64(soft.as_secs_f64() * difficulty).ok());
        let has_made_enough = self.limits.soft_nodes.is_some_and(|nodes| iteration.nodes >= nodes);
        mate_is_settled || is_forced || has_made_enough || self.has_used(allowance)
    }

    fn has_used(&mut self, allowance: Option<Duration>) -> bool {
        if self.signals.is_pondering() {
            self.clock_started = Instant::now();
            return false;
        }
        allowance.is_some_and(|allowance| self.clock_started.elapsed() >= allowance)
    }
}
