//! Describes the positions and moves of checkers in the API's types.

use checkers::{Position, Square};
use model::{Change, Frame, Gesture, Hop, Move, MoveKind, Placement, Role};

/// The dark squares, in the order of their numbers.
pub fn playable_squares() -> Vec<engine::Square> {
    Square::all().map(Square::place).collect()
}

pub fn frame(position: &Position) -> Frame {
    Frame { fen: position.fen(), turn: position.turn(), check: None, balance: position.material_balance() }
}

pub fn placement((square, piece): (Square, checkers::Piece)) -> Placement {
    let role = if piece.is_king { Role::Crowned } else { Role::Man };
    Placement { square: square.place(), piece: role.of(piece.color) }
}

/// Returns what stands on a square that is known to be occupied.
fn occupant(position: &Position, square: Square) -> Placement {
    placement((square, position.piece_at(square).expect("the square is occupied")))
}

pub fn premoves(position: &Position) -> Vec<Gesture> {
    let gesture = |mv: checkers::Move| Gesture {
        code: mv.to_string(),
        ..Gesture::plain(mv.from().place(), mv.to().place())
    };
    position.premoves().into_iter().map(gesture).collect()
}

/// Describes a move that is known to be legal in this position.
pub fn describe(position: &Position, mv: checkers::Move) -> Move {
    let after = position.play(mv).expect("the move is legal");
    let from = mv.from().place();
    let to = mv.to().place();
    let piece = occupant(position, mv.from()).piece;
    let arrived = occupant(&after, mv.to());
    let is_crowning = arrived.piece != piece;

    let mut changes = Vec::from_iter(mv.hops().map(|hop| Change::Remove(occupant(position, hop.over))));
    changes.push(Change::Slide { from, to });
    if is_crowning {
        changes.push(Change::Become(arrived));
    }
    let kind = if is_crowning {
        MoveKind::Promotion
    } else if mv.is_jump() {
        MoveKind::Capture
    } else {
        MoveKind::Move
    };
    Move {
        code: mv.to_string(),
        notation: mv.to_string(),
        kind,
        piece,
        from,
        to,
        via: None,
        hops: mv.hops().map(|hop| Hop { over: hop.over.place(), to: hop.to.place() }).collect(),
        becomes: is_crowning.then_some(arrived.piece),
        changes,
        after: frame(&after),
    }
}
