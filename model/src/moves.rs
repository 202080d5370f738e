//! A move, described so fully that a page can offer and show it without knowing why it is legal.

use engine::Square;
use serde::{Deserialize, Serialize};

use crate::{Frame, Piece, Placement};

/// A move that is legal or was played, with all its consequences.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Move {
    /// The move as a request names it, such as `e2d2r` or `22x15x8`.
    pub code: String,
    /// The move as a score sheet writes it, such as `exd2=R` or `22x15x8`.
    pub notation: String,
    pub kind: MoveKind,
    pub piece: Piece,
    pub from: Square,
    pub to: Square,
    /// Another square on which the piece may be dropped: the rook's, in castling.
    pub via: Option<Square>,
    /// The single jumps that make up a capture in checkers.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hops: Vec<Hop>,
    /// The piece that the moving piece turns into, by promotion, sacrifice or crowning.
    pub becomes: Option<Piece>,
    /// The changes that the move makes to the board, in order.
    pub changes: Vec<Change>,
    /// The position after the move.
    pub after: Frame,
}

impl Move {
    pub fn gesture(&self) -> Gesture {
        let Move { kind, from, to, via, becomes, .. } = *self;
        Gesture { code: self.code.clone(), kind, from, to, via, hops: self.hops.clone(), becomes }
    }
}

/// The part of a [`Move`] that a player enters on the board, without its consequences. A premove is only a
/// gesture. The fields mean what they do in [`Move`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gesture {
    pub code: String,
    pub kind: MoveKind,
    pub from: Square,
    pub to: Square,
    pub via: Option<Square>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hops: Vec<Hop>,
    pub becomes: Option<Piece>,
}

impl Gesture {
    /// Makes a gesture between two squares that stands for no legal move.
    pub fn plain(from: Square, to: Square) -> Gesture {
        Gesture {
            code: String::new(),
            kind: MoveKind::Move,
            from,
            to,
            via: None,
            hops: Vec::new(),
            becomes: None,
        }
    }
}

/// One jump over one piece, in checkers.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hop {
    /// The square of the piece that is captured.
    pub over: Square,
    pub to: Square,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum MoveKind {
    /// A move that is none of the other kinds.
    Move,
    Capture,
    Castle,
    EnPassant,
    Promotion,
    /// A pawn takes a pawn of its own side that stands beside it, and becomes a rook or a bishop.
    Sacrifice,
    /// A null move, which only an imported game can have.
    Pass,
}

/// One change to the board. The browser shows a move by applying its changes, so it needs no rules.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Change {
    /// This piece leaves the board.
    Remove(Placement),
    /// A piece goes from one square to another.
    Slide { from: Square, to: Square },
    /// The piece on the square turns into this piece.
    Become(Placement),
}

/// Why a piece cannot go where a player tried to put it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RefusedMove {
    /// One sentence.
    pub reason: String,
    /// Whether the piece never moves like that. Otherwise a rule such as check forbids the move here.
    pub is_out_of_reach: bool,
}
