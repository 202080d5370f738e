//! The rules for grading a chess move that go beyond the engine's scores.

use arbiter::ScoredLine;
use engine::search::Score;
use engine::{Game, Position};
use model::Severity;

use super::sequence::{Sequence, is_capture};

/// The severity of allowing or missing a short mate, or of giving material away in a position that is already
/// worse.
pub fn severity_when_decided(
    position: &Position,
    best: &ScoredLine,
    played: &ScoredLine,
) -> Option<Severity> {
    const SHORT_MATE: i32 = 2;
    const PIECE: i32 = 3;
    const ROOK: i32 = 5;
    const MIN_COST_CENTIPAWNS: i32 = 150;
    let gain = |line: &ScoredLine| Sequence::of(position, &line.moves).gain();
    match (best.score, played.score) {
        (Score::Centipawns(_), Score::Mate(moves)) if (-SHORT_MATE..0).contains(&moves) => {
            Some(Severity::Mistake)
        }
        (Score::Mate(1..=SHORT_MATE), Score::Centipawns(_)) => Some(Severity::Inaccuracy),
        (Score::Centipawns(kept @ ..0), Score::Centipawns(left)) if kept - left < MIN_COST_CENTIPAWNS => None,
        (Score::Centipawns(..0), Score::Centipawns(_) | Score::Mate(..0)) => {
            match gain(best).min(0) - gain(played) {
                ROOK.. => Some(Severity::Blunder),
                PIECE.. => Some(Severity::Mistake),
                _ => None,
            }
        }
        _ => None,
    }
}

/// Whether the first move of `best` is obvious: it gets out of check, takes a piece for free, or takes the
/// piece that has just moved.
pub fn is_obvious(game: &Game, best: &ScoredLine) -> bool {
    let position = game.position();
    let line = Sequence::of(position, &best.moves[..1]);
    let mv = line.moves()[0];
    let takes_last_mover = game.moves().last().is_some_and(|last| last.to() == mv.to());
    position.is_check() || is_capture(position, mv) && (line.is_settled(1) || takes_last_mover)
}
