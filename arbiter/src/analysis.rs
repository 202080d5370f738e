//! What analysis asks of any game's engine, and what it gets. Moves are codes.

use std::time::Duration;

use engine::Color;
use engine::search::{Limits, Score};
use model::{Evaluation, Proof};

/// What to search, and for how long.
#[derive(Clone, Copy)]
pub struct Query<'a> {
    pub limits: Limits,
    /// The moves to choose from, or none for all.
    pub only: &'a [String],
    /// How many of the best moves to report after each depth.
    pub lines: usize,
    /// The size of the table, if the search has to make one.
    pub hash_megabytes: usize,
}

impl Query<'_> {
    /// No table is shared, so games cannot affect each other.
    pub const HASH_MEGABYTES: usize = 16;

    pub fn new(limits: Limits) -> Query<'static> {
        Query { limits, only: &[], lines: 1, hash_megabytes: Query::HASH_MEGABYTES }
    }
}

/// A move with the best play after it, and what that is worth to the mover.
#[derive(Clone, Debug, PartialEq)]
pub struct ScoredLine {
    pub score: Score,
    pub proof: Option<Proof>,
    /// It is empty only if there is no legal move.
    pub moves: Vec<String>,
}

/// The state of a search after a finished depth, or at its end.
#[derive(Clone, Debug)]
pub struct Finding {
    pub depth: u32,
    /// 1 for the best line, 2 for the next, and so on.
    pub rank: usize,
    pub nodes: u64,
    pub elapsed: Duration,
    pub line: ScoredLine,
}

/// What a game's engine judges by.
#[derive(Clone, Copy, Debug)]
pub struct EngineInfo {
    /// It tells this network from others.
    pub network: u32,
    /// For [`chances`]: what a lead is worth between people, who let far more slip than the engine does.
    pub slope: f64,
    /// Its endgame tables have every position with up to this many pieces.
    pub table_pieces: u32,
    /// While more are being built, the percentage that is done.
    pub building_tables: Option<u8>,
}

/// The winning chances of the side that has this score, from 0 to 100.
pub fn chances(score: Score, slope: f64) -> f64 {
    const LARGEST_LEAD: i32 = 1_000;
    match score {
        Score::Centipawns(lead) => {
            100.0 / (1.0 + (-slope * f64::from(lead.clamp(-LARGEST_LEAD, LARGEST_LEAD))).exp())
        }
        Score::Mate(moves) => 100.0 * f64::from(moves > 0),
    }
}

/// The same for White, given whose score it is.
pub fn white_chances(mover: Color, score: Score, slope: f64) -> f64 {
    50.0 + f64::from(mover.sign()) * (chances(score, slope) - 50.0)
}

/// A score for the side to move, or with a `sign` of -1 for the other.
pub fn evaluation(score: Score, sign: i32) -> Evaluation {
    match score {
        Score::Centipawns(centipawns) => Evaluation::Centipawns(sign * centipawns),
        Score::Mate(moves) => Evaluation::Mate(sign * moves),
    }
}
