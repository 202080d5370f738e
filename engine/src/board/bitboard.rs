//! Sets of squares, one bit each.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use super::{Color, Square};

/// A set of squares. Bit 0 is a1 and bit 63 is h8.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Bitboard(pub u64);

impl Bitboard {
    pub const EMPTY: Bitboard = Bitboard(0);
    pub const ALL: Bitboard = Bitboard(!0);
    pub const LIGHT_SQUARES: Bitboard = Bitboard(0x55aa_55aa_55aa_55aa);
    pub const BACK_RANKS: Bitboard = Bitboard(0xff00_0000_0000_00ff);

    pub const fn file(file: i8) -> Bitboard {
        Bitboard(0x0101_0101_0101_0101 << file)
    }

    /// The squares of a rank, counted from 0 at `color`'s own back rank.
    pub const fn relative_rank(color: Color, rank: i8) -> Bitboard {
        Bitboard(0xff << (8 * (rank ^ (7 * color as i8))))
    }

    /// Hashes the set to one of `SLOTS` slots, which must be a power of two.
    #[inline(always)]
    pub const fn slot<const SLOTS: usize>(self) -> usize {
        /// An odd multiplier, which carries every bit into the top ones.
        const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;
        ((self.0 ^ self.0 >> 32).wrapping_mul(SPREAD) >> (u64::BITS - SLOTS.ilog2())) as usize
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn any(self) -> bool {
        self.0 != 0
    }

    pub const fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    pub const fn contains(self, square: Square) -> bool {
        self.0 & square.bit().0 != 0
    }

    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The lowest square.
    pub const fn first(self) -> Option<Square> {
        if self.is_empty() { None } else { Some(Square::from_bits(self.0.trailing_zeros())) }
    }

    /// The set that holds only the lowest square.
    pub const fn lowest(self) -> Bitboard {
        Bitboard(self.0 & self.0.wrapping_neg())
    }

    /// Shifts every square one file towards the h-file. Squares on the h-file are dropped.
    pub const fn east(self) -> Bitboard {
        Bitboard((self.0 & !Bitboard::file(7).0) << 1)
    }

    /// Shifts every square one file towards the a-file. Squares on the a-file are dropped.
    pub const fn west(self) -> Bitboard {
        Bitboard((self.0 & !Bitboard::file(0).0) >> 1)
    }

    /// The squares directly to the left and right.
    pub const fn beside(self) -> Bitboard {
        Bitboard(self.east().0 | self.west().0)
    }

    /// The number of pairs of side-by-side squares that can be formed, using each square at most once.
    pub fn pairs(mut self) -> usize {
        let mut pairs = 0;
        while let Some(left) = (self & self.west()).first() {
            self ^= left.bit() | left.bit().east();
            pairs += 1;
        }
        pairs
    }

    /// Shifts every square one rank in the direction that `color`'s pawns move.
    pub const fn forward(self, color: Color) -> Bitboard {
        match color {
            Color::White => Bitboard(self.0 << 8),
            Color::Black => Bitboard(self.0 >> 8),
        }
    }

    /// All the squares in front of these from `color`'s side, to the end of their files.
    pub fn ahead(self, color: Color) -> Bitboard {
        let start = self.forward(color).0;
        Bitboard([8, 16, 32].into_iter().fold(start, |filled, shift| match color {
            Color::White => filled | filled << shift,
            Color::Black => filled | filled >> shift,
        }))
    }
}

impl Square {
    /// Whether this is a light square, like h1.
    pub const fn is_light(self) -> bool {
        Bitboard::LIGHT_SQUARES.contains(self)
    }

    /// The set that holds only this square.
    pub(crate) const fn bit(self) -> Bitboard {
        Bitboard(1 << self as u8)
    }
}

/// An iterator over a bitboard's squares, lowest first.
pub(crate) struct Squares(Bitboard);

impl Iterator for Squares {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        let square = self.0.first()?;
        self.0.0 &= self.0.0 - 1;
        Some(square)
    }
}

impl IntoIterator for Bitboard {
    type Item = Square;
    type IntoIter = Squares;

    fn into_iter(self) -> Squares {
        Squares(self)
    }
}

impl Not for Bitboard {
    type Output = Bitboard;

    fn not(self) -> Bitboard {
        Bitboard(!self.0)
    }
}

macro_rules! set_operator {
    ($operator:ident::$apply:ident, $assignment:ident::$assign:ident) => {
        impl $operator for Bitboard {
            type Output = Bitboard;

            fn $apply(self, other: Bitboard) -> Bitboard {
                Bitboard(self.0.$apply(other.0))
            }
        }

        impl $assignment for Bitboard {
            fn $assign(&mut self, other: Bitboard) {
                self.0.$assign(other.0);
            }
        }
    };
}

set_operator!(BitAnd::bitand, BitAndAssign::bitand_assign);
set_operator!(BitOr::bitor, BitOrAssign::bitor_assign);
set_operator!(BitXor::bitxor, BitXorAssign::bitxor_assign);
