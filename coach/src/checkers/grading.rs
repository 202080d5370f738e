//! The rules for grading a checkers move that go beyond the engine's scores.

use arbiter::ScoredLine;
use checkers::Position;
use engine::search::Score;
use model::Severity;

use super::line::lay_out;
use super::material::{MIN_COST_OF_A_PIECE, MaterialWon};
use super::purpose::safe_moves;

/// Giving a piece away is a mistake even for a side that is already a man behind.
pub fn severity_when_decided(
    position: &Position,
    best: &ScoredLine,
    played: &ScoredLine,
) -> Option<Severity> {
    const MAX_PLIES_TO_LOSE: usize = 4;
    let loss =
        |line: &ScoredLine| MaterialWon::of(&lay_out(position, line), !position.turn(), MAX_PLIES_TO_LOSE);
    let gives_material = loss(played).is_some() && loss(best).is_none();
    let is_costly = match (best.score, played.score) {
        (Score::Centipawns(kept @ ..-100), Score::Centipawns(left)) => kept - left >= MIN_COST_OF_A_PIECE,
        _ => false,
    };
    (gives_material && is_costly && best.proof.is_none()).then_some(Severity::Mistake)
}

/// Whether the best move is obvious: a jump is compulsory, a piece is threatened, or only a few moves avoid a
/// jump.
pub fn is_obvious(position: &Position) -> bool {
    const FEW: usize = 3;
    position.must_jump() || position.is_threatened() || safe_moves(position).len() <= FEW
}
