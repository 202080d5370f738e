//! The requests that any game's engine takes, and the results that it gives.

use std::time::Duration;

use engine::Color;
use engine::search::{Level, Limits, Score};
use model::{Evaluation, Proof};

use crate::moves::GameMove;

/// How the engine is to choose a move in a game.
#[derive(Clone, Copy)]
pub struct Effort {
    /// The level to play at. `None` asks for a full-strength search, with no variety in the opening.
    pub level: Option<Level>,
    pub limits: Limits,
    /// The seed of the level's random choices.
    pub seed: u64,
    /// The most threads that the search may use.
    pub threads: usize,
}

impl Effort {
    /// A full-strength search on one thread, with no random choices.
    pub fn plain(limits: Limits) -> Effort {
        Effort { level: None, limits, seed: 0, threads: 1 }
    }

    /// Whether the search should get a large hash table and extra threads. Setting those up takes too long
    /// when the clock has nearly run out.
    pub(crate) fn deserves_full_resources(self) -> bool {
        const LITTLE_TIME: Duration = Duration::from_secs(3);
        self.is_full_strength() && self.limits.clock.is_none_or(|clock| clock.remaining > LITTLE_TIME)
    }

    /// The size of the search's hash table. The weaker levels search without one.
    pub(crate) fn hash_megabytes(self) -> usize {
        if self.deserves_full_resources() {
            Query::HASH_MEGABYTES
        } else if self.is_full_strength() {
            1
        } else {
            0
        }
    }

    pub(crate) fn is_full_strength(self) -> bool {
        self.level.is_none_or(|level| level == Level::TOP)
    }
}

/// What to analyse, and for how long.
#[derive(Clone, Copy)]
pub struct Query<'a> {
    pub limits: Limits,
    /// The legal moves to choose from. If the list is empty, all legal moves are searched.
    pub only: &'a [GameMove],
    /// How many of the best moves to report after each depth.
    pub lines: usize,
    /// The size of the hash table, if the search has to make a new one.
    pub hash_megabytes: usize,
}

impl Query<'_> {
    /// The usual size of a hash table. Games never share a table, so they cannot affect each other.
    pub const HASH_MEGABYTES: usize = 16;

    /// Asks for the best line among all legal moves.
    pub fn new(limits: Limits) -> Query<'static> {
        Query { limits, only: &[], lines: 1, hash_megabytes: Query::HASH_MEGABYTES }
    }
}

/// A move, the best play after it, and its score for the side that makes it.
#[derive(Clone, Debug, PartialEq)]
pub struct ScoredLine {
    pub score: Score,
    /// The result with best play, if the endgame tables prove one. In chess, the score is then a mate or 0.
    pub proof: Option<Proof>,
    /// The line is empty only if there is no legal move.
    pub moves: Vec<GameMove>,
}

/// The state of a search after a finished depth, or at its end.
#[derive(Clone, Debug)]
pub struct SearchReport {
    pub depth: u32,
    /// 1 for the best line, 2 for the next, and so on.
    pub rank: usize,
    pub nodes: u64,
    pub elapsed: Duration,
    pub line: ScoredLine,
}

/// The things that an engine's scores depend on.
#[derive(Clone, Copy, Debug)]
pub struct EngineInfo {
    /// The fingerprint of the engine's network.
    pub network: u32,
    /// The slope to give to [`chances`]. It suits games between people, who waste far more leads than the
    /// engine does.
    pub slope: f64,
    /// The endgame tables hold every position with up to this many pieces. In chess it is 0 until the game
    /// is a capture away from them.
    pub table_pieces: u32,
    /// While endgame tables are being built, the percentage that is done.
    pub building_tables: Option<u8>,
}

/// The winning chances of the side that has this score, from 0 to 100.
pub fn chances(score: Score, slope: f64) -> f64 {
    const LARGEST_LEAD: i32 = 1_000;
    match score {
        Score::Centipawns(lead) => {
            100.0 / (1.0 + (-slope * f64::from(lead.clamp(-LARGEST_LEAD, LARGEST_LEAD))).exp())
        }
        Score::Mate(1..) => 100.0,
        Score::Mate(_) => 0.0,
    }
}

/// White's winning chances, from 0 to 100, when `mover` has this score.
pub fn white_chances(mover: Color, score: Score, slope: f64) -> f64 {
    50.0 + f64::from(mover.sign()) * (chances(score, slope) - 50.0)
}

/// Converts a score to the API's type. A `sign` of 1 keeps the point of view, and -1 gives the opponent's.
pub fn evaluation(score: Score, sign: i32) -> Evaluation {
    match score {
        Score::Centipawns(centipawns) => Evaluation::Centipawns(sign * centipawns),
        Score::Mate(moves) => Evaluation::Mate(sign * moves),
    }
}
