//! Finding the best move: minimax with alpha-beta pruning, deepened one ply at a time.
//!
//! Call [`Searcher::search`] to search at full strength, or [`Searcher::play`] to move as a [`Level`] would.

mod alpha_beta;
mod book;
mod choice;
mod clock;
mod correction;
mod extension;
mod history;
mod lazy_smp;
mod learning;
mod level;
pub(crate) mod limits;
mod node;
mod picker;
pub(crate) mod policy;
mod pruning;
mod queue;
mod quiescence;
mod reduction;
mod report;
mod root;
pub(crate) mod score;
mod see;
mod taste;
mod threats;
mod transposition;
mod variety;
mod worker;

pub use book::book_move;
pub use clock::Clock;
pub use level::{Level, UnknownLevel};
pub use limits::{Limits, Signals};
pub use report::Report;
pub use taste::Taste;

pub use crate::score::Score;

use crate::eval::Evaluation;
use crate::{Game, Move, MoveList};
use lazy_smp::SearchThreads;
use limits::Budget;
use policy::Breadth;
use transposition::TranspositionTable;
use worker::ThreadMemory;

/// The deepest iteration that a search will start.
pub const MAX_DEPTH: u32 = 100;
/// The longest line that a search will follow, with extensions and captures.
const MAX_PLY: usize = 120;

/// What to search, and for how long.
///
/// ```
/// use engine::search::{Limits, Request, Searcher, Signals};
/// use engine::{Game, Position, Variant};
///
/// let game = Game::new(Position::start(Variant::Sacrifice));
/// let choices = [game.position().parse_move("exd2=R")?, game.position().parse_move("exd2=B")?];
/// let mut request = Request::new(&game, Limits::depth(2));
/// request.only = &choices;
/// request.lines = 2; // MultiPV
///
/// let mut seen = Vec::new();
/// let report = Searcher::new(1).search(&request, &Signals::default(), |report| {
///     seen.push((report.depth, report.rank));
/// });
/// assert_eq!(seen, [(1, 1), (1, 2), (2, 1), (2, 2)]);
/// assert_eq!(report.rank, 1);
/// assert!(choices.contains(&report.best_move().unwrap()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Request<'a> {
    /// The position, with the history that repetitions are counted against.
    pub game: &'a Game,
    /// When to stop.
    pub limits: Limits,
    /// Restricts the search to these moves. If the list has no legal move, all legal moves are searched.
    pub only: &'a [Move],
    /// How many of the best moves to report, each with its own score and line.
    pub lines: usize,
}

impl<'a> Request<'a> {
    /// A search of all the moves in a game's current position.
    pub fn new(game: &'a Game, limits: Limits) -> Request<'a> {
        Request { game, limits, only: &[], lines: 1 }
    }

    fn moves(&self) -> MoveList {
        let legal = self.game.position().legal_moves();
        let mut wanted = legal.clone();
        wanted.retain(|mv| self.only.contains(&mv));
        if wanted.is_empty() { legal } else { wanted }
    }
}

/// The engine's search. It owns the transposition and history tables, so what one search learns helps the
/// next, and a search on one thread allocates nothing.
pub struct Searcher {
    table: TranspositionTable,
    /// The table for the handicapped levels. They clear it before every move, which would be slow with a
    /// large one.
    small_table: TranspositionTable,
    memory: ThreadMemory,
    /// The memory of each helper thread.
    helpers: Vec<ThreadMemory>,
    evaluation: Evaluation,
}

impl Searcher {
    /// Creates a searcher with a transposition table of this many mebibytes.
    ///
    /// # Panics
    /// If that much memory is not available; [`Searcher::resize`] reports it instead.
    pub fn new(hash_megabytes: usize) -> Searcher {
        let [table, small_table] =
            [hash_megabytes, 1].map(|size| TranspositionTable::new(size).expect("memory for the table"));
        Searcher {
            table,
            small_table,
            memory: ThreadMemory::new(),
            helpers: Vec::new(),
            evaluation: Evaluation::default(),
        }
    }

    /// Replaces the transposition table with an empty one of another size.
    ///
    /// # Errors
    /// If that much memory is not available. The old table is then kept.
    pub fn resize(&mut self, hash_megabytes: usize) -> Result<(), std::collections::TryReserveError> {
        self.table = TranspositionTable::new(hash_megabytes)?;
        Ok(())
    }

    /// Sets how many threads search at full strength. With more than one, results are not repeatable.
    pub fn set_threads(&mut self, threads: usize) {
        self.helpers.resize_with(threads.saturating_sub(1), ThreadMemory::new);
    }

    /// Like [`Searcher::set_threads`], but first checks that there is enough memory.
    ///
    /// # Errors
    /// If there is not enough memory. The number of threads is then unchanged.
    pub fn try_set_threads(&mut self, threads: usize) -> Result<(), std::collections::TryReserveError> {
        /// A thread's tables and its stack, with room to spare.
        const THREAD_BYTES: usize = 7 << 20;
        let mut probe = Vec::<u8>::new();
        probe
            .try_reserve_exact(threads.saturating_sub(1 + self.helpers.len()).saturating_mul(THREAD_BYTES))?;
        // The compiler may drop an allocation that nothing uses.
        drop(std::hint::black_box(probe));
        self.set_threads(threads);
        Ok(())
    }

    /// Sets how positions are evaluated at full strength. Changing the evaluation also clears the searcher.
    pub fn set_evaluation(&mut self, evaluation: Evaluation) {
        if evaluation != self.evaluation {
            self.evaluation = evaluation;
            self.clear();
        }
    }

    /// Forgets all earlier searches.
    pub fn clear(&mut self) {
        self.table.clear();
        self.memory.clear();
        for helper in &mut self.helpers {
            helper.clear();
        }
    }

    /// Searches at full strength until a limit or a stop. After each finished depth, `progress` is
    /// called on this thread for each of the request's lines, best first.
    ///
    /// The result has a best move whenever there is a legal one, however soon the search stops.
    ///
    /// ```
    /// use engine::search::{Limits, Request, Score, Searcher, Signals};
    /// use engine::{Game, Position, Variant};
    ///
    /// let game = Game::new(Position::from_fen("k7/2K5/8/8/8/8/PP6/8 w", Variant::Sacrifice)?);
    /// let request = Request::new(&game, Limits::depth(3));
    /// let report = Searcher::new(1).search(&request, &Signals::default(), |_| {});
    /// assert_eq!(report.score, Score::Mate(1));
    /// assert_eq!(game.position().san(report.best_move().unwrap())?, "bxa2=R#");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn search(
        &mut self,
        request: &Request,
        signals: &Signals,
        mut progress: impl FnMut(&Report),
    ) -> Report {
        self.all_threads().run(
            request,
            Breadth::lines(request.lines),
            Budget::new(request.limits, signals),
            &mut progress,
        )
    }

    fn all_threads(&mut self) -> SearchThreads<'_> {
        SearchThreads {
            table: &mut self.table,
            main: &mut self.memory,
            helpers: &mut self.helpers,
            evaluation: &self.evaluation,
        }
    }
}
