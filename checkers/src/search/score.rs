//! Scores inside the search: hundredths of a man, with wins at the ends of the range.

use engine::search::Score;
use engine::shared::MATE as WIN;

use crate::Position;
use crate::endgames::Proof;
use crate::eval::material_lead;

pub const INFINITY: i32 = WIN + 1;
pub const MAX_PLY: usize = 200;
/// The base score of a win that the endgame tables prove. The material lead is added, so that a side far
/// ahead does not give men away just to reach the tables.
const TABLE_WIN: i32 = 700;

pub const fn lost_at(ply: usize) -> i32 {
    ply as i32 - WIN
}

pub const fn is_win_or_loss(score: i32) -> bool {
    score.abs() >= WIN - 2 * MAX_PLY as i32
}

/// Moves a forced win or loss `plies` nearer. The transposition table stores such scores by their distance
/// from the stored position, not from the root, since the position may be reached again at another ply.
pub const fn shifted(score: i32, plies: i32) -> i32 {
    if is_win_or_loss(score) { score + score.signum() * plies } else { score }
}

/// The score of a result from the endgame tables that is `plies` away. Nearer wins score higher.
pub fn of_proof(proof: Proof, position: &Position, plies: usize) -> i32 {
    match proof {
        Proof::Draw => 0,
        Proof::Win => TABLE_WIN + material_lead(position) - plies as i32,
        Proof::Loss => -TABLE_WIN + material_lead(position) + plies as i32,
    }
}

/// Converts one of the search's integer scores. A forced win or loss becomes a [`Score::Mate`].
pub const fn reported(score: i32) -> Score {
    if is_win_or_loss(score) {
        Score::Mate(score.signum() * ((WIN - score.abs() + 1) / 2))
    } else {
        Score::Centipawns(score)
    }
}
