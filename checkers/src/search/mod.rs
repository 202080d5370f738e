//! Finding the best move: alpha-beta search with iterative deepening. A whole jump counts as one ply.

mod alpha_beta;
mod level;
mod root;
mod score;
mod transposition;

use std::sync::Arc;
use std::time::Duration;

use engine::search::{Limits, Score, Signals};
use engine::shared::{Breadth, Budget};

use crate::endgames::{Distances, Proof, Tables};
use crate::eval::{Evaluator, Network};
use crate::{Game, Move};
use alpha_beta::{Memory, Search};
use root::Root;
use transposition::TranspositionTable;

/// The node limit when the root is in the endgame tables. The search then only chooses among moves with the
/// same result, which needs no more.
const TABLE_NODES: u64 = 100_000;
/// Working out the endgame distances can take a twentieth of this time. With less on the clock, the search
/// uses only the tables' results.
const LEAST_CLOCK_FOR_DISTANCES: Duration = Duration::from_secs(1);

/// What to search, and for how long.
#[derive(Clone, Copy, Debug)]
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

    fn moves(&self) -> Vec<Move> {
        let mut moves = self.game.position().legal_moves();
        if moves.iter().any(|mv| self.only.contains(mv)) {
            moves.retain(|mv| self.only.contains(mv));
        }
        moves
    }
}

/// The state of a search after a finished depth, or at its end.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The last depth that was finished, in plies.
    pub depth: u32,
    /// 1 for the best line, 2 for the next, and so on.
    pub rank: usize,
    /// The score for the side to move, in hundredths of a man. A forced win or loss is a [`Score::Mate`],
    /// counted in moves until the loser cannot move.
    pub score: Score,
    /// The result, if the tables have it or the search has seen the game to its end.
    pub proof: Option<Proof>,
    /// The number of positions visited.
    pub nodes: u64,
    /// The time since the search began.
    pub elapsed: Duration,
    /// The expected continuation, starting with the move to play. It is empty only if there is no legal move.
    pub line: Vec<Move>,
}

/// The checkers engine's search. It owns the transposition and history tables, so what one search learns
/// helps the next.
pub struct Searcher {
    memory: Memory,
    /// The endgame tables to use. A new searcher has none.
    pub tables: Tables,
    /// The endgame distances from the previous search, which the next can often reuse.
    distances: Option<Distances>,
}

impl Searcher {
    /// Creates a searcher with the built-in network and a transposition table of this many mebibytes.
    pub fn new(hash_megabytes: usize) -> Searcher {
        Searcher::with_network(hash_megabytes, Some(Arc::clone(Network::built_in())))
    }

    /// Creates a searcher that evaluates with `network`, or with the hand-written evaluation if that is
    /// `None`.
    pub fn with_network(hash_megabytes: usize, network: Option<Arc<Network>>) -> Searcher {
        let table = TranspositionTable::new(hash_megabytes);
        let evaluator = Evaluator::new(network);
        Searcher {
            memory: Memory { table, evaluator, history: Default::default() },
            tables: Tables::default(),
            distances: None,
        }
    }

    /// Forgets all earlier searches.
    pub fn clear(&mut self) {
        self.memory.table.clear();
        self.memory.history = Default::default();
    }

    /// Searches at full strength until a limit or a stop. After each finished depth, `progress` is called for
    /// each of the request's lines, best first.
    pub fn search(
        &mut self,
        request: &Request,
        signals: &Signals,
        mut progress: impl FnMut(&Report),
    ) -> Report {
        self.run(request, Breadth::lines(request.lines), signals, &mut progress, |root| root.report(0))
    }

    /// Runs a search, and returns what `conclude` makes of its root moves.
    fn run<T>(
        &mut self,
        request: &Request,
        breadth: Breadth,
        signals: &Signals,
        progress: &mut dyn FnMut(&Report),
        conclude: impl FnOnce(&Root) -> T,
    ) -> T {
        let budget = Budget::new(request.limits, signals);
        let no_tables = Tables::default();
        let has_time = request.limits.clock.is_none_or(|clock| clock.remaining >= LEAST_CLOCK_FOR_DISTANCES);
        self.distances = if has_time {
            self.tables.distances(request.game.position(), self.distances.as_ref())
        } else {
            None
        };
        let distances = self.distances.as_ref();
        // If the root is in the tables, probing them would end every line at once. So the search runs without
        // them and scores every move, and the root sorts the moves by their table results.
        let (tables, budget, breadth) = match distances {
            Some(_) => {
                (&no_tables, budget.with_handicap(Limits::nodes(TABLE_NODES)), Breadth::lines(usize::MAX))
            }
            None => (&self.tables, budget, breadth),
        };
        let mut root = Root::new(
            request,
            Search::new(request.game, &mut self.memory, tables, budget),
            &self.tables,
            distances,
        );
        root.deepen(breadth, request.lines, progress);
        conclude(&root)
    }
}
