//! The rules for grading a chess move that go beyond the engine's scores.

use arbiter::ScoredLine;
use engine::search::Score;
use engine::{Game, Position, Role};
use model::Severity;

use super::board::{gain_on, in_danger};
use super::sequence::{Sequence, is_capture};
use super::tactic::PlacedPiece;
use super::win::Win;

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
    match (best.score, played.score) {
        (Score::Centipawns(_), Score::Mate(moves)) if (-SHORT_MATE..0).contains(&moves) => {
            Some(Severity::Mistake)
        }
        (Score::Mate(1..=SHORT_MATE), Score::Centipawns(_)) => Some(Severity::Inaccuracy),
        (Score::Centipawns(kept), Score::Centipawns(left)) if left >= kept => None,
        (Score::Centipawns(..0), _) => match extra_material_given(position, best, played) {
            ROOK.. => Some(Severity::Blunder),
            PIECE.. => Some(Severity::Mistake),
            _ => None,
        },
        _ => None,
    }
}

/// How much more material the move played gives away than the best move. A lost side's best line often sheds
/// material later on. That does not excuse a piece that is left to be taken now, if the score falls to match.
fn extra_material_given(position: &Position, best: &ScoredLine, played: &ScoredLine) -> i32 {
    const CENTIPAWNS_PER_POINT: i32 = 50;
    let left_hanging = |line: &ScoredLine| points_hanging(&Sequence::of(position, &line.moves));
    let points_in_score = match (best.score, played.score) {
        (Score::Centipawns(kept), Score::Centipawns(left)) => (kept - left) / CENTIPAWNS_PER_POINT,
        _ => 0,
    };
    let at_once = (left_hanging(played) - left_hanging(best)).min(points_in_score);
    at_once.max(material_given(position, played) - material_given(position, best))
}

/// The material that a line's first move loses. A side that is far ahead may have something even better than
/// taking a piece that is left to it, so the board counts as well as the line.
fn material_given(position: &Position, line: &ScoredLine) -> i32 {
    let line = Sequence::of(position, &line.moves);
    Win::of(&line, 1).map_or(0, |win| win.points).max(points_hanging(&line))
}

fn points_hanging(line: &Sequence) -> i32 {
    hanging(line).map_or(0, |(_, points)| points)
}

/// The most valuable piece that a line's first move leaves to be taken, and the material that this would cost.
pub fn hanging(line: &Sequence) -> Option<(PlacedPiece, i32)> {
    let losses = in_danger(line.at(1), line.at(0).turn())
        .into_iter()
        .map(|piece| (piece, gain_on(line.at(1), piece.square) - line.won_by(0)));
    losses.max_by_key(|&(_, points)| points).filter(|&(_, points)| points > 0)
}

/// The role of the piece that a line's first move offers for less than it is worth, if the line does not win the
/// material straight back.
pub fn offered_piece(position: &Position, line: &ScoredLine) -> Option<Role> {
    let line = Sequence::of(position, &line.moves);
    let was_loose = |piece: PlacedPiece| in_danger(position, position.turn()).contains(&piece);
    let (piece, _) = hanging(&line).filter(|&(piece, points)| points >= 2 && !was_loose(piece))?;
    let is_taken = line.moves().get(1).is_some_and(|reply| reply.to() == piece.square);
    let is_regained = is_taken && line.moves().len() > 2 && line.gain_within(3) >= 0;
    (!is_regained && line.moves()[0].new_role().is_none()).then_some(piece.role)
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
