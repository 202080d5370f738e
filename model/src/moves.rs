//! A move, described so fully that a page can offer and show it without knowing why it is legal.

use engine::Square;
use serde::{Deserialize, Serialize};

use crate::{Frame, Piece, Placement};

/// A move that is legal or was played, with all its consequences.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Move {
    /// How a request names it, such as `e2d2r` or `22x15x8`.
    pub code: String,
    /// How a score sheet does, such as `exd2=R` or `22x15x8`.
    pub notation: String,
    pub kind: MoveKind,
    pub piece: Piece,
    pub from: Square,
    pub to: Square,
    /// Another square on which the piece may be dropped: the rook's, in castling.
    pub via: Option<Square>,
    /// The legs of a jump.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hops: Vec<Hop>,
    /// What the piece turns into.
    pub becomes: Option<Piece>,
    /// What to do to the board, in order.
    pub changes: Vec<Change>,
    pub after: Frame,
}

impl Move {
    pub fn gesture(&self) -> Gesture {
        let Move { kind, from, to, via, becomes, .. } = *self;
        Gesture { code: self.code.clone(), kind, from, to, via, hops: self.hops.clone(), becomes }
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
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hops: Vec<Hop>,
    pub becomes: Option<Piece>,
}

impl Gesture {
    /// One that stands for no legal move, only for two squares.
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

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hop {
    /// The square of the piece that is captured.
    pub over: Square,
    pub to: Square,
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
    /// A null move, which only an imported game can have.
    Pass,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Change {
    Remove(Placement),
    Slide { from: Square, to: Square },
    Become(Placement),
}
