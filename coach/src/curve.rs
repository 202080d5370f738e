//! What a lead is worth between people, who let far more slip than the engine does against itself.

use engine::search::Score;
use engine::{Color, Variant};

/// Lichess fitted 0.00368 to its players' games, for Stockfish's centipawns. `lab review` converts that to ours.
/// Nobody has people's games of sacrifice chess, so its slope keeps the proportion that the two have in self-play.
pub fn slope(variant: Variant) -> f64 {
    match variant {
        Variant::Chess => 0.0059,
        Variant::Sacrifice => 0.0053,
    }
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
