//! The snapshot: everything that the browser needs to draw a game, so that it needs no rules.

use engine::{Color, Piece, Square, Variant};
use serde::{Deserialize, Serialize};

use super::{Line, Player};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    /// `None` for a position that is not stored.
    pub id: Option<String>,
    /// Rises with every change to a stored game, so that a late message can be told from a new one.
    pub revision: u64,
    pub variant: Variant,
    pub white: Player,
    pub black: Player,

    pub fen: String,
    /// The number of moves played.
    pub ply: usize,
    pub turn: Color,
    /// The square of the king that is in check.
    pub check: Option<Square>,
    pub pieces: Vec<Placement>,
    pub outcome: Outcome,
    pub winner: Option<Color>,

    pub start: Start,
    pub history: Vec<Move>,
    pub legal: Vec<Move>,
    /// What a person who is waiting for the engine may queue.
    pub premoves: Vec<Gesture>,

    pub can_undo: bool,
    /// Whether the engine is working on a move.
    pub thinking: bool,
    /// Whether a game between two engines is held.
    pub paused: bool,
    /// Why the engine did not move, if it failed to.
    pub fault: Option<String>,
}

impl Snapshot {
    pub fn player(&self, color: Color) -> Player {
        match color {
            Color::White => self.white,
            Color::Black => self.black,
        }
    }

    pub fn is_over(&self) -> bool {
        self.outcome != Outcome::Ongoing
    }

    /// The side of the only person at the board, if there is exactly one.
    pub fn lone_human(&self) -> Option<Color> {
        Color::ALL.into_iter().find(|&color| self.player(color).is_human() && !self.player(!color).is_human())
    }

    pub fn has_human(&self) -> bool {
        self.white.is_human() || self.black.is_human()
    }

    /// The way from the start to the position after `ply` moves.
    pub fn line(&self, ply: usize) -> Line {
        let moves = self.history.iter().take(ply).map(|mv| mv.code.clone()).collect();
        Line { variant: self.variant, fen: Some(self.start.frame.fen.clone()), moves }
    }
}

/// The position from which the history is replayed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Start {
    pub pieces: Vec<Placement>,
    pub move_number: u32,
    pub frame: Frame,
}

impl Start {
    /// The number and side of the move that is played after `ply` others.
    pub fn number_of(&self, ply: usize) -> (u64, Color) {
        let halves = ply + self.frame.turn.index();
        (u64::from(self.move_number) + halves as u64 / 2, Color::ALL[halves % 2])
    }
}

/// What is known about a position, apart from where the pieces stand.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    pub fen: String,
    pub turn: Color,
    pub check: Option<Square>,
    /// White's lead in material, in pawns.
    pub balance: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Placement {
    pub square: Square,
    pub piece: Piece,
}

/// A move that is legal or was played, with all its consequences.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Move {
    /// UCI notation, such as `e2d2r`.
    pub code: String,
    /// SAN, such as `exd2=R`.
    pub notation: String,
    pub kind: MoveKind,
    pub piece: Piece,
    pub from: Square,
    pub to: Square,
    /// Another square on which the piece may be dropped: the rook's, in castling.
    pub via: Option<Square>,
    /// What the piece turns into.
    pub becomes: Option<Piece>,
    /// What to do to the board, in order.
    pub changes: Vec<Change>,
    pub after: Frame,
}

impl Move {
    pub fn gesture(&self) -> Gesture {
        let Move { kind, from, to, via, becomes, .. } = *self;
        Gesture { code: self.code.clone(), kind, from, to, via, becomes }
    }
}

/// The part of a [`Move`] that a hand performs. A premove has no more than this.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gesture {
    pub code: String,
    pub kind: MoveKind,
    pub from: Square,
    pub to: Square,
    pub via: Option<Square>,
    pub becomes: Option<Piece>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum MoveKind {
    Move,
    Capture,
    Castle,
    EnPassant,
    Promotion,
    Sacrifice,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Change {
    Remove(Placement),
    Slide { from: Square, to: Square },
    Become(Placement),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    Ongoing,
    Checkmate,
    Stalemate,
    Repetition,
    FiftyMove,
    InsufficientMaterial,
    Resignation,
}
