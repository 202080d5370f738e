//! Describes the positions and moves of chess in the API's types.

use engine::{Color, Position, Square};
use model::{Change, Frame, Gesture, Move, MoveKind, Placement, Role};

/// The notation of a null move.
pub const NULL_MOVE: &str = "--";

/// Describes a move in full, for the browser.
///
/// # Panics
/// If the move is not legal in this position.
pub fn describe(position: &Position, mv: engine::Move) -> Move {
    const LEGAL: &str = "the move is legal";
    let removed = position.removed_by(mv).map(placement);
    let Gesture { code, kind, from, to, via, hops, becomes } =
        gesture(mv, position.turn(), removed.is_some());
    let slide = |(from, to): (Square, Square)| Change::Slide { from, to };
    let changes = [
        removed.map(Change::Remove),
        Some(slide((from, to))),
        mv.castling_rook().map(slide),
        becomes.map(|piece| Change::Become(Placement { square: to, piece })),
    ];
    Move {
        code,
        notation: position.san(mv).expect(LEGAL),
        kind,
        piece: position.piece_at(from).expect(LEGAL).into(),
        from,
        to,
        via,
        hops,
        becomes,
        changes: changes.into_iter().flatten().collect(),
        after: frame(&position.play(mv).expect(LEGAL)),
    }
}

/// Describes a null move as a move of the king to its own square.
pub fn null_move(before: &Position, after: &Position) -> Move {
    let king = before.king(before.turn());
    Move {
        code: "0000".into(),
        notation: NULL_MOVE.into(),
        kind: MoveKind::Pass,
        piece: Role::King.of(before.turn()),
        from: king,
        to: king,
        via: None,
        hops: Vec::new(),
        becomes: None,
        changes: Vec::new(),
        after: frame(after),
    }
}

fn gesture(mv: engine::Move, mover: Color, is_capture: bool) -> Gesture {
    Gesture {
        code: mv.to_string(),
        kind: match mv.kind() {
            engine::MoveKind::Normal if is_capture => MoveKind::Capture,
            engine::MoveKind::Normal | engine::MoveKind::DoubleStep => MoveKind::Move,
            engine::MoveKind::Castle => MoveKind::Castle,
            engine::MoveKind::EnPassant => MoveKind::EnPassant,
            engine::MoveKind::Promotion(_) => MoveKind::Promotion,
            engine::MoveKind::Sacrifice(_) => MoveKind::Sacrifice,
        },
        via: mv.castling_rook().map(|(rook, _)| rook),
        becomes: mv.new_role().map(|role| role.of(mover).into()),
        ..Gesture::plain(mv.from(), mv.to())
    }
}

pub fn placement((square, piece): (Square, engine::Piece)) -> Placement {
    Placement { square, piece: piece.into() }
}

pub fn frame(position: &Position) -> Frame {
    let turn = position.turn();
    let check = position.is_check().then(|| position.king(turn));
    Frame { fen: position.fen(), turn, check, balance: position.material_balance() }
}

pub fn premoves(position: &Position) -> Vec<Gesture> {
    position.premoves().iter().map(|&mv| gesture(mv, !position.turn(), false)).collect()
}
