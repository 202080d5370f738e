//! The chess engine's moves, in the terms of the API.

use engine::{Color, Position, Square};
use model::{Change, Gesture, Move, MoveKind, Outcome, Placement, Role};

use crate::Position as _;

/// Describes a move that the engine has produced for this position.
pub fn describe(position: &Position, mv: engine::Move) -> Move {
    const LEGAL: &str = "the engine produces legal moves";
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
        after: position.play(mv).expect(LEGAL).frame(),
    }
}

/// It is described as the king's staying where it is.
pub fn null_move(before: &Position, after: &Position) -> Move {
    let king = before.king(before.turn());
    Move {
        code: "0000".into(),
        notation: "--".into(),
        kind: MoveKind::Pass,
        piece: Role::King.of(before.turn()),
        from: king,
        to: king,
        via: None,
        hops: Vec::new(),
        becomes: None,
        changes: Vec::new(),
        after: after.frame(),
    }
}

pub fn gesture(mv: engine::Move, mover: Color, is_capture: bool) -> Gesture {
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

pub fn outcome(outcome: engine::Outcome) -> Outcome {
    match outcome {
        engine::Outcome::Checkmate { .. } => Outcome::Checkmate,
        engine::Outcome::Stalemate => Outcome::Stalemate,
        engine::Outcome::InsufficientMaterial => Outcome::InsufficientMaterial,
        engine::Outcome::FiftyMove => Outcome::FiftyMove,
        engine::Outcome::Repetition => Outcome::Repetition,
    }
}
