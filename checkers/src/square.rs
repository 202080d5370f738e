//! The thirty-two squares, and sets of them.
//!
//! A set is a `u64` with one unused bit after every two rows. With that gap, each diagonal step is
//! the same shift from every square, and a step off the side of the board lands on no square.

use std::fmt;

use engine::Color;

/// A dark square. Black starts on 1 to 12, and White on 21 to 32.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Square(u8);

impl Square {
    /// The square with a number from 1 to 32.
    pub const fn numbered(number: u8) -> Option<Square> {
        match number {
            1..=32 => Some(Square(number - 1 + (number - 1) / 8)),
            _ => None,
        }
    }

    /// Every square, in the order of their numbers.
    pub fn all() -> impl Iterator<Item = Square> {
        squares(BOARD)
    }

    /// The square's number in standard notation, from 1 to 32.
    pub const fn number(self) -> u8 {
        self.0 - self.0 / 9 + 1
    }

    /// The square's index in tables, from 0 to 31.
    pub(crate) const fn index(self) -> usize {
        (self.number() - 1) as usize % 32
    }

    /// The matching square of a chess board: 1 is b8, and 29 is a1.
    pub fn place(self) -> engine::Square {
        engine::Square::ALL[usize::from(8 * (7 - self.row()) + self.column())]
    }

    /// The row, counted from 0 at Black's back row.
    pub(crate) const fn row(self) -> u8 {
        (self.number() - 1) / 4
    }

    const fn column(self) -> u8 {
        (self.number() - 1) % 4 * 2 + 1 - self.row() % 2
    }

    /// How many steps a king needs between two squares.
    pub(crate) fn distance(self, other: Square) -> u8 {
        self.row().abs_diff(other.row()).max(self.column().abs_diff(other.column()))
    }

    pub(crate) const fn bit(self) -> u64 {
        1 << self.0
    }

    /// The lowest square of a set that is not empty.
    pub(crate) const fn first_of(set: u64) -> Square {
        Square(set.trailing_zeros() as u8)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

/// A diagonal direction, stored as the bit shift that moves a square one step that way.
#[derive(Clone, Copy)]
pub struct Direction(i32);

impl Direction {
    /// Black's two ways forward, and then White's.
    pub const ALL: [Direction; 4] = [Direction(4), Direction(5), Direction(-4), Direction(-5)];

    pub const fn forward(color: Color) -> [Direction; 2] {
        let [a, b, c, d] = Direction::ALL;
        if matches!(color, Color::Black) { [a, b] } else { [c, d] }
    }

    /// The direction's index in [`Direction::ALL`].
    pub const fn index(self) -> u32 {
        2 * (self.0 < 0) as u32 + self.0.unsigned_abs() % 2
    }

    pub const fn is_forward_for(self, color: Color) -> bool {
        (self.0 > 0) == matches!(color, Color::Black)
    }

    /// Moves every square of a set one step. The result may hold bits that are not squares, so intersect it
    /// with a set of real squares.
    pub const fn shift(self, set: u64) -> u64 {
        set.rotate_left(self.0 as u32)
    }

    pub const fn reversed(self) -> Direction {
        Direction(-self.0)
    }
}

pub const BOARD: u64 = span(1, 32);

/// A set as it looks from the other side of the board.
pub const fn rotated(set: u64) -> u64 {
    set.reverse_bits() >> const { BOARD.leading_zeros() }
}

/// A set with its unused bits squeezed out, so that each square's bit is its [`Square::index`].
#[inline(always)]
pub const fn without_gaps(set: u64) -> u32 {
    (set & 0xff | set >> 1 & 0xff00 | set >> 2 & 0xff_0000 | set >> 3 & 0xff00_0000) as u32
}

/// The squares with these numbers.
pub const fn set(numbers: &[u8]) -> u64 {
    match numbers {
        [] => 0,
        [first, rest @ ..] => span(*first, *first) | set(rest),
    }
}

/// The squares numbered from `first` to `last`, inclusive.
pub const fn span(first: u8, last: u8) -> u64 {
    match Square::numbered(first) {
        Some(square) if first <= last => square.bit() | span(first + 1, last),
        _ => 0,
    }
}

/// The row that a side defends, on which the other's men are crowned.
pub const fn back_row(color: Color) -> u64 {
    match color {
        Color::White => const { span(29, 32) },
        Color::Black => const { span(1, 4) },
    }
}

/// Iterates over a set's squares, lowest first.
pub fn squares(mut set: u64) -> impl Iterator<Item = Square> {
    std::iter::from_fn(move || {
        let square = (set != 0).then(|| Square::first_of(set))?;
        set &= set - 1;
        Some(square)
    })
}
