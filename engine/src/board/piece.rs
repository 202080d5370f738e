//! Colours, roles and pieces.

use std::ops::Not;

/// One of the two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Color {
    White,
    Black,
}

impl Color {
    /// White, then Black.
    pub const ALL: [Color; 2] = [Color::White, Color::Black];

    /// 0 for White and 1 for Black, for tables with an entry for each side.
    pub const fn index(self) -> usize {
        self as usize
    }

    /// 1 for White and -1 for Black. Multiplying by it turns White's score into this side's, and back.
    pub const fn sign(self) -> i32 {
        1 - 2 * self as i32
    }

    /// The argument to `Square::offset` that moves one of this side's pawns forward by a square.
    pub(crate) const fn pawn_step(self) -> i8 {
        8 * self.sign() as i8
    }
}

impl Not for Color {
    type Output = Color;

    fn not(self) -> Color {
        match self {
            Color::White => Color::Black,
            Color::Black => Color::White,
        }
    }
}

/// A kind of piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Role {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
}

impl Role {
    /// Every role, cheapest first.
    pub const ALL: [Role; 6] = [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen, Role::King];

    /// The conventional value in pawns: 1, 3, 3, 5 and 9, with 0 for the king.
    pub const fn points(self) -> i32 {
        [1, 3, 3, 5, 9, 0][self.index()]
    }

    pub(crate) const fn index(self) -> usize {
        self as usize
    }
}

/// A piece of one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[allow(missing_docs)]
pub struct Piece {
    pub color: Color,
    pub role: Role,
}

impl Role {
    /// The piece of this role that belongs to `color`.
    pub const fn of(self, color: Color) -> Piece {
        Piece { color, role: self }
    }
}
