//! Scores inside the search: plain integers in centipawns, with mates at the ends of the range.

use super::MAX_PLY;
use crate::score::Score;

pub(super) const DRAW: i32 = 0;
/// The score for giving mate at the root. A mate that is `n` plies away scores `MATE - n`.
pub const MATE: i32 = 30_000;
pub(super) const INFINITY: i32 = MATE + 1;
const SLOWEST_MATE: i32 = MATE - 2 * MAX_PLY as i32;

/// The score of being mated `ply` plies from the root: the later, the better.
pub(super) const fn mated_at(ply: usize) -> i32 {
    -MATE + ply as i32
}

pub(super) const fn is_mate(score: i32) -> bool {
    score.abs() >= SLOWEST_MATE
}

pub(super) const fn is_mated(score: i32) -> bool {
    score <= -SLOWEST_MATE
}

/// Converts a mate score from distance to the root into distance to this position, for the transposition
/// table. The position may be reached again at another ply.
pub(super) const fn to_table(score: i32, ply: usize) -> i32 {
    if is_mate(score) { score + score.signum() * ply as i32 } else { score }
}

/// Reverses [`to_table`].
pub(super) const fn from_table(score: i32, ply: usize) -> i32 {
    if is_mate(score) { score - score.signum() * ply as i32 } else { score }
}

impl Score {
    /// Converts one of the search's integer scores.
    pub(super) fn from_search(score: i32) -> Score {
        if is_mate(score) {
            Score::Mate(score.signum() * ((MATE - score.abs() + 1) / 2))
        } else {
            Score::Centipawns(score)
        }
    }
}
