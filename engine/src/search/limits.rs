//! When a search ends: limits, signals from other threads, and time management.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use super::{Clock, MAX_DEPTH, Score};
use crate::Move;

/// When a search should end. It ends at the first limit that it reaches. With no limits, it runs until it is
/// stopped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The deepest iteration, in plies.
    pub depth: Option<u32>,
    /// The most nodes to search, even if that leaves the first depth unfinished. Each move made is one node.
    pub nodes: Option<u64>,
    /// The number of nodes after which no new depth is begun.
    pub soft_nodes: Option<u64>,
    /// The longest time to spend on this move.
    pub time: Option<Duration>,
    /// The clock of the side to move. The search decides how much of it to use.
    pub clock: Option<Clock>,
    /// The time that the clock loses on every move outside the search, such as in delivering the move. It is
    /// kept back for this move and for later ones.
    pub move_overhead: Duration,
    /// Stop on finding a mate in at most this many moves.
    pub mate: Option<u32>,
}

impl Limits {
    /// Limits only the depth.
    pub fn depth(plies: u32) -> Limits {
        Limits { depth: Some(plies), ..Limits::default() }
    }

    /// Limits only the nodes.
    pub fn nodes(nodes: u64) -> Limits {
        Limits { nodes: Some(nodes), ..Limits::default() }
    }

    /// Sets only a soft node limit. The search finishes the depth in which it passes the limit, so no work is
    /// lost.
    pub fn soft_nodes(nodes: u64) -> Limits {
        Limits { soft_nodes: Some(nodes), ..Limits::default() }
    }

    /// Limits only the time.
    pub fn time(time: Duration) -> Limits {
        Limits { time: Some(time), ..Limits::default() }
    }

    /// Combines two sets of limits, keeping the stricter depth, node and time limits, and the larger
    /// overhead. If both have a clock or a mate limit, the one in `self` is kept.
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
            move_overhead: self.move_overhead.max(other.move_overhead),
            mate: self.mate.or(other.mate),
        }
    }
}

fn stricter<T: Ord>(a: Option<T>, b: Option<T>) -> Option<T> {
    a.into_iter().chain(b).min()
}

/// Lets another thread stop a search, or end its pondering. Use a new one for each search, since a stop
/// cannot be undone.
///
/// ```
/// use std::thread;
///
/// use engine::search::{Limits, Request, Searcher, Signals};
/// use engine::{Game, Position, Variant};
///
/// let game = Game::new(Position::start(Variant::Sacrifice));
/// let endless = Request::new(&game, Limits::default());
/// let signals = Signals::default();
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

    /// Sets whether the search is pondering, which is thinking on the opponent's time. Time limits do not run
    /// while it ponders.
    pub fn set_pondering(&self, pondering: bool) {
        self.pondering.store(pondering, Relaxed);
    }

    /// Whether the search is pondering.
    pub fn is_pondering(&self) -> bool {
        self.pondering.load(Relaxed)
    }
}

/// The result of one finished depth, which time management uses to decide whether to begin another.
#[derive(Clone, Copy)]
pub struct Iteration<M> {
    /// The depth, in plies.
    pub depth: u32,
    /// The best move.
    pub best: M,
    /// The best move's score.
    pub score: i32,
    /// The nodes searched so far, over all depths.
    pub nodes: u64,
    /// The share of those nodes that was spent on the best move, from 0 to 1.
    pub effort: f64,
    /// The number of moves to choose from.
    pub choices: usize,
}

impl<M> Iteration<M> {
    /// The factor by which to multiply the soft time limit. It is smaller when the other moves were refuted
    /// with few nodes, and larger when the score is falling. It also shrinks with `stable_depths`, the
    /// number of depths since the best move last changed.
    fn time_scale(self, previous: Iteration<M>, stable_depths: u32) -> f64 {
        let effort_factor = 2.45 - 1.9 * self.effort;
        let instability_factor = [1.55, 1.3, 1.15, 1.05, 1.0, 0.95][stable_depths.min(5) as usize];
        let falling_score_factor = (1.0 + f64::from(previous.score - self.score) / 80.0).clamp(0.9, 1.5);
        effort_factor * instability_factor * falling_score_factor
    }
}

/// Tracks one running search against its limits and signals. `M` is the game's move type.
pub struct Budget<'a, M = Move> {
    limits: Limits,
    /// The caller's own node limit. Unlike a level's limit, it may interrupt the first depth.
    first_depth_nodes: Option<u64>,
    signals: &'a Signals,
    began: Instant,
    /// When the time limits began to run. While the search ponders, this is kept at the present.
    clock_started: Instant,
    soft: Option<Duration>,
    hard: Option<Duration>,
    previous: Option<Iteration<M>>,
    /// The number of depths since the best move last changed.
    stable_depths: u32,
}

impl<'a, M: Copy + PartialEq> Budget<'a, M> {
    /// Starts timing a search.
    pub fn new(limits: Limits, signals: &'a Signals) -> Budget<'a, M> {
        let move_time = limits.clock.map(|clock| clock.move_time(limits.move_overhead));
        let now = Instant::now();
        Budget {
            limits,
            first_depth_nodes: limits.nodes,
            signals,
            began: now,
            clock_started: now,
            soft: move_time.map(|time| time.soft),
            previous: None,
            stable_depths: 0,
            hard: stricter(move_time.map(|time| time.hard), limits.time),
        }
    }

    /// Adds a level's depth and node limits. The added node limit does not apply to the first depth, so that
    /// every level looks at each of its moves.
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

    /// The node count at which the search must stop while it is searching `depth`.
    pub fn max_nodes(&self, depth: i32) -> u64 {
        if depth == 1 { self.first_depth_nodes } else { self.limits.nodes }.unwrap_or(u64::MAX)
    }

    /// Whether the search must end now, even in the middle of a depth.
    pub fn is_spent(&mut self) -> bool {
        self.signals.is_stopped() || self.has_used(self.hard)
    }

    /// Whether the search should end after this finished depth, instead of beginning another.
    pub fn is_satisfied(&mut self, iteration: Iteration<M>) -> bool {
        let previous = self.previous.replace(iteration).unwrap_or(iteration);
        self.stable_depths = if iteration.best == previous.best { self.stable_depths + 1 } else { 0 };
        let time_scale = iteration.time_scale(previous, self.stable_depths);
        let is_timed = self.hard.is_some() && !self.signals.is_pondering();
        let mate_is_settled = match Score::from_search(iteration.score) {
            // Reductions can hide a faster mate, so a timed search goes several depths past the first that it
            // finds.
            Score::Mate(moves) if is_timed && iteration.depth >= 4 * moves.unsigned_abs() + 4 => true,
            Score::Mate(moves @ 1..) => self.limits.mate.is_some_and(|wanted| moves.unsigned_abs() <= wanted),
            _ => false,
        };
        let is_forced = iteration.choices == 1 && is_timed && self.soft.is_some();
        let allowance =
            self.soft.and_then(|soft| Duration::try_from_secs_f64(soft.as_secs_f64() * time_scale).ok());
        let has_enough_nodes = self.limits.soft_nodes.is_some_and(|nodes| iteration.nodes >= nodes);
        mate_is_settled || is_forced || has_enough_nodes || self.has_used(allowance)
    }

    fn has_used(&mut self, allowance: Option<Duration>) -> bool {
        if self.signals.is_pondering() {
            self.clock_started = Instant::now();
            return false;
        }
        allowance.is_some_and(|allowance| self.clock_started.elapsed() >= allowance)
    }
}
