//! Setting up a game of checkers, playing its moves, and reading its result.

use std::fmt::Display;

use checkers::{Game, Move, MoveError, Position, Square};
use engine::Color;
use model::{Outcome, RefusedMove};

use crate::refusal::{Refusal, RefusalKind, sentence};

pub fn set_up(fen: Option<&str>) -> Result<Game, String> {
    let start = match fen {
        Some(fen) => Position::from_fen(fen).map_err(|error| error.to_string())?,
        None => Position::START,
    };
    Ok(Game::new(start))
}

/// Two jumps can share both their ends, so a move's id is its rank among the legal moves, ordered by their
/// paths.
pub fn move_id(position: &Position, mv: Move) -> u16 {
    let path =
        |mv: Move| [mv.from(), mv.to()].into_iter().chain(mv.hops().map(|hop| hop.to)).map(Square::place);
    position.legal_moves().into_iter().filter(|&other| path(other).lt(path(mv))).count() as u16
}

/// A move as PDN writes it. A jump names only its two ends, unless another jump has the same ends.
pub fn short_notation(position: &Position, mv: Move) -> String {
    let has_same_ends = |other: &Move| (other.from(), other.to()) == (mv.from(), mv.to());
    if mv.hops().count() > 1 && position.legal_moves().into_iter().filter(has_same_ends).count() == 1 {
        format!("{}x{}", mv.from(), mv.to())
    } else {
        mv.to_string()
    }
}

pub fn parse_move(position: &Position, text: &str) -> Result<Move, Refusal> {
    position.parse_move(text).map_err(|error| refusal(text, error))
}

pub fn play(game: &mut Game, mv: Move) -> Result<(), Refusal> {
    game.play(mv).map_err(|error| refusal(mv, error))
}

fn refusal(text: impl Display, error: MoveError) -> Refusal {
    let kind = match error {
        MoveError::Unreadable => RefusalKind::Unreadable,
        MoveError::Ambiguous(_) => RefusalKind::Ambiguous,
        _ => RefusalKind::Illegal,
    };
    Refusal::new(kind, text, error)
}

/// Says why no legal move joins two squares, or returns `None` if one does. `numbers` has the squares' numbers,
/// unless one of them is a light square.
pub fn refused_move(position: &Position, numbers: Option<(usize, usize)>) -> Option<RefusedMove> {
    let Some((from, to)) = numbers else {
        return Some(RefusedMove {
            reason: "The pieces stay on the dark squares.".into(),
            is_out_of_reach: true,
        });
    };
    let error = position.parse_move(&format!("{from}-{to}")).err()?;
    let is_out_of_reach =
        !matches!(error, MoveError::MustJump(_) | MoveError::Unfinished(_) | MoveError::Ambiguous(_));
    Some(RefusedMove { reason: sentence(error), is_out_of_reach })
}

pub fn result(game: &Game) -> (Outcome, Option<Color>) {
    match game.outcome() {
        None => (Outcome::Ongoing, None),
        Some(checkers::Outcome::Win(winner)) => (Outcome::NoMoves, Some(winner)),
        Some(checkers::Outcome::Repetition) => (Outcome::Repetition, None),
        Some(checkers::Outcome::FortyMove) => (Outcome::FortyMove, None),
    }
}
