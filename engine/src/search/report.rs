//! What a search tells its caller.

use std::time::Duration;

use arrayvec::ArrayVec;

use super::{MAX_PLY, Score};
use crate::Move;

/// A sequence of moves that both sides are expected to play.
pub(super) type Line = ArrayVec<Move, MAX_PLY>;

/// The state of a search after a finished depth, or at its end.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The last depth that was finished, in plies.
    pub depth: u32,
    /// The length of the longest line searched, in plies.
    pub selective_depth: u32,
    /// 1 for the best line, 2 for the next, and so on up to [`Request::lines`](super::Request::lines).
    pub rank: usize,
    /// The score of the line.
    pub score: Score,
    /// Whether the score is only a lower bound. That happens when the search is stopped just after a move has
    /// beaten its aspiration window.
    pub is_lower_bound: bool,
    /// The number of nodes searched. Each move made is one node.
    pub nodes: u64,
    /// The time since the search began.
    pub elapsed: Duration,
    pub(super) line: Line,
}

impl Report {
    pub(super) fn without_search(mv: Move, score: Score, nodes: u64) -> Report {
        Report {
            depth: 1,
            selective_depth: 1,
            rank: 1,
            score,
            is_lower_bound: false,
            nodes,
            elapsed: Duration::ZERO,
            line: Line::from_iter([mv]),
        }
    }

    /// The move to play. There is none only after checkmate or stalemate.
    pub fn best_move(&self) -> Option<Move> {
        self.line.first().copied()
    }

    /// The expected continuation, starting with the best move.
    pub fn line(&self) -> &[Move] {
        &self.line
    }

    /// The speed of the search so far.
    pub fn nodes_per_second(&self) -> u64 {
        (self.nodes as f64 / self.elapsed.as_secs_f64().max(1e-6)) as u64
    }
}
