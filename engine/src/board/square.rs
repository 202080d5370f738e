//! The sixty-four squares.

use super::Color;

macro_rules! squares {
    ($($name:ident)*) => {
        /// A square of the board. Files and ranks are counted from 0, so `E2` has file 4 and rank 1.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::IntoStaticStr)]
        #[strum(serialize_all = "lowercase")]
        #[allow(missing_docs)]
        #[repr(u8)]
        pub enum Square { $($name),* }

        impl Square {
            /// Every square, from a1 along each rank to h8.
            pub const ALL: [Square; 64] = [$(Square::$name),*];

            /// The square whose index is the low six bits. This compiles to a single `and`.
            #[inline(always)]
            pub(crate) const fn from_bits(bits: u32) -> Square {
                $(const $name: u32 = Square::$name as u32;)*
                match bits & 63 {
                    $($name => Square::$name,)*
                    _ => unreachable!(),
                }
            }
        }
    };
}

squares! {
    A1 B1 C1 D1 E1 F1 G1 H1
    A2 B2 C2 D2 E2 F2 G2 H2
    A3 B3 C3 D3 E3 F3 G3 H3
    A4 B4 C4 D4 E4 F4 G4 H4
    A5 B5 C5 D5 E5 F5 G5 H5
    A6 B6 C6 D6 E6 F6 G6 H6
    A7 B7 C7 D7 E7 F7 G7 H7
    A8 B8 C8 D8 E8 F8 G8 H8
}

impl Square {
    /// The square at a file and rank, if they are on the board.
    ///
    /// ```
    /// use engine::Square;
    ///
    /// assert_eq!(Square::at(4, 1), Some(Square::E2));
    /// assert_eq!(Square::at(8, 1), None);
    /// ```
    pub const fn at(file: i8, rank: i8) -> Option<Square> {
        match (file, rank) {
            (0..8, 0..8) => Some(Square::from_bits((rank * 8 + file) as u32)),
            _ => None,
        }
    }

    /// The file, from 0 for the a-file to 7 for the h-file.
    pub const fn file(self) -> i8 {
        self as i8 % 8
    }

    /// The rank, from 0 for the first rank to 7 for the eighth.
    pub const fn rank(self) -> i8 {
        self as i8 / 8
    }

    pub(crate) const fn index(self) -> usize {
        self as usize
    }

    /// The square whose index is `step` higher. The caller must know that it is on the board.
    pub(crate) const fn offset(self, step: i8) -> Square {
        Square::from_bits((self as i8 + step) as u32)
    }

    /// The square from `color`'s point of view. For Black the ranks are flipped, so a8 becomes a1.
    pub(crate) const fn relative_to(self, color: Color) -> Square {
        Square::from_bits(self as u32 ^ (56 * color as u32))
    }

    /// The number of moves that a king needs to go from one square to the other.
    pub(crate) fn distance(self, other: Square) -> u8 {
        self.file().abs_diff(other.file()).max(self.rank().abs_diff(other.rank()))
    }
}
