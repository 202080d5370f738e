//! Setting up a game of chess, playing its moves, and reading its result.

use std::collections::HashSet;
use std::fmt::Display;

use engine::{Color, Game, IllegalMove, Move, MoveError, Position, Role, Square};
use model::{Outcome, RefusedMove, Variant};

use super::describe::{NULL_MOVE, null_move};
use crate::moves::Spelling;
use crate::refusal::{Refusal, RefusalKind};

pub fn set_up(variant: engine::Variant, fen: Option<&str>) -> Result<Game, String> {
    let start = match fen {
        Some(fen) => Position::from_fen(fen, variant).map_err(|error| error.to_string())?,
        None => Position::start(variant),
    };
    Ok(Game::new(start))
}

/// Returns a game of chess as it stood after `ply` moves.
pub fn up_to(game: &Game, ply: usize) -> Game {
    let mut game = game.clone();
    while game.moves().len() > ply {
        game.undo();
    }
    game
}

/// Returns the SAN of the move that was played at `ply`.
pub fn notation(game: &Game, ply: usize) -> String {
    game.positions()[ply].san(game.moves()[ply]).expect("a game's moves are legal")
}

/// Packs the move's two squares into six bits each, with the role of any new piece above them.
pub fn move_id(mv: Move) -> u16 {
    mv.from() as u16 | (mv.to() as u16) << 6 | mv.new_role().map_or(0, |role| role as u16) << 12
}

pub fn parse_move(position: &Position, text: &str, spelling: Spelling) -> Result<Move, Refusal> {
    let parsed = match spelling {
        Spelling::Code => position.parse_uci(text),
        Spelling::Any => position.parse_move(text),
    };
    parsed.map_err(|error| refusal(text, error))
}

pub fn play(game: &mut Game, mv: Move) -> Result<(), Refusal> {
    game.play(mv).map_err(|error| refusal(mv, error.into()))
}

/// Returns a null move, and the position after it.
pub fn pass(position: &Position) -> Result<(model::Move, Position), Refusal> {
    let next = position.pass().ok_or_else(|| refusal(NULL_MOVE, IllegalMove::KingExposed.into()))?;
    Ok((null_move(position, &next), next))
}

fn refusal(text: impl Display, error: MoveError) -> Refusal {
    let kind = match error {
        MoveError::Illegal(_) => RefusalKind::Illegal,
        MoveError::Ambiguous(_) => RefusalKind::Ambiguous,
        _ => RefusalKind::Unreadable,
    };
    let mut refusal = Refusal::new(kind, text, &error);
    if error == IllegalMove::SacrificeNotAllowed.into() {
        refusal.allowed_in = Some(Variant::Sacrifice);
    }
    refusal
}

/// Says why no legal move joins two squares, or returns `None` if one does.
pub fn refused_move(position: &Position, from: Square, to: Square) -> Option<RefusedMove> {
    let has_move = position.legal_moves().iter().any(|mv| (mv.from(), mv.to()) == (from, to));
    let error = position.find_move(from, to, None).err().filter(|_| !has_move)?;
    let is_out_of_reach = !matches!(error, IllegalMove::KingExposed | IllegalMove::CannotCastle);
    let is_sacrifice =
        from.rank() == to.rank() && position.piece_at(from).is_some_and(|piece| piece.role == Role::Pawn);
    let reason = match error {
        IllegalMove::KingExposed if is_sacrifice && position.is_check() => {
            "A sacrifice cannot answer a check: your king would be under attack.".into()
        }
        IllegalMove::KingExposed if is_sacrifice => {
            format!(
                "The pawn on {from} is pinned, so it cannot make a sacrifice: your king would be under attack."
            )
        }
        IllegalMove::KingExposed if position.is_check() => "Your king would still be in check.".into(),
        IllegalMove::KingExposed => "That move would put your king in check.".into(),
        error => crate::refusal::sentence(error),
    };
    Some(RefusedMove { reason, is_out_of_reach })
}

pub fn result(game: &Game) -> (Outcome, Option<Color>) {
    match game.outcome() {
        None => (Outcome::Ongoing, None),
        Some(engine::Outcome::Checkmate { winner }) => (Outcome::Checkmate, Some(winner)),
        Some(engine::Outcome::Stalemate) => (Outcome::Stalemate, None),
        Some(engine::Outcome::InsufficientMaterial) => (Outcome::InsufficientMaterial, None),
        Some(engine::Outcome::FiftyMove) => (Outcome::FiftyMove, None),
        Some(engine::Outcome::Repetition) => (Outcome::Repetition, None),
    }
}

pub fn could_win(game: &Game, color: Color) -> bool {
    const MAX_POSITIONS: u32 = 200;
    let mut positions_left = MAX_POSITIONS;
    could_mate(&mut game.clone(), color, &mut positions_left) && !is_locked_against(game.position(), color)
}

/// Whether the pieces can only shuffle for ever, with no capture, no pawn move and no mate by `color`.
fn is_locked_against(start: &Position, color: Color) -> bool {
    /// Enough for the kings and a bishop each, on their own sides of a wall of pawns.
    const MAX_POSITIONS: usize = 250_000;
    let mut seen = HashSet::from([start.key()]);
    let mut unexplored = vec![start.clone()];
    while let Some(position) = unexplored.pop() {
        if position.is_checkmate() && position.turn() != color || seen.len() > MAX_POSITIONS {
            return false;
        }
        for &mv in position.legal_moves().iter() {
            let next = position.play(mv).expect("the move is legal");
            if next.halfmove_clock() == 0 {
                return false;
            }
            if seen.insert(next.key()) {
                unexplored.push(next);
            }
        }
    }
    true
}

/// Returns `false` only if every line ends without a win for `color`, or without the material for one.
/// If the search runs out of positions first, the answer is `true`.
fn could_mate(game: &mut Game, color: Color, positions_left: &mut u32) -> bool {
    if let Some(outcome) = game.outcome() {
        return outcome.winner() == Some(color);
    }
    game.position().could_mate(color)
        && game.position().legal_moves().iter().any(|&mv| {
            if *positions_left == 0 {
                return true;
            }
            *positions_left -= 1;
            game.play(mv).expect("the move is legal");
            let could = could_mate(game, color, positions_left);
            game.undo();
            could
        })
}
