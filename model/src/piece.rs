//! The pieces of every game.

use std::fmt;

use engine::{Color, Square};
use serde::{Deserialize, Serialize};

/// A kind of piece, without its colour.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::IntoStaticStr,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Role {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
    /// The uncrowned piece of checkers.
    Man,
    /// The king of checkers.
    Crowned,
}

impl Role {
    /// Returns the role's name in JSON, which is also the name of its artwork.
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn of(self, color: Color) -> Piece {
        Piece { color, role: self }
    }
}

/// Writes the name that players use, so a crowned man is a "king".
impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let role = if *self == Role::Crowned { Role::King } else { *self };
        f.write_str(role.name())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Piece {
    pub color: Color,
    pub role: Role,
}

impl From<engine::Piece> for Piece {
    fn from(engine::Piece { color, role }: engine::Piece) -> Piece {
        let role = match role {
            engine::Role::Pawn => Role::Pawn,
            engine::Role::Knight => Role::Knight,
            engine::Role::Bishop => Role::Bishop,
            engine::Role::Rook => Role::Rook,
            engine::Role::Queen => Role::Queen,
            engine::Role::King => Role::King,
        };
        role.of(color)
    }
}

/// A piece on a square.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Placement {
    pub square: Square,
    pub piece: Piece,
}
