//! The pieces of every game.

use std::fmt;

use engine::{Color, Square};
use serde::{Deserialize, Serialize};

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
    Man,
    /// The king of checkers.
    Crowned,
}

impl Role {
    /// Its name in JSON, and that of its artwork.
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn of(self, color: Color) -> Piece {
        Piece { color, role: self }
    }
}

/// As players call it.
impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Role::Crowned { Role::King } else { *self }.name())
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

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Placement {
    pub square: Square,
    pub piece: Piece,
}
