//! The names of squares, colours, roles and variants, which are also their serialized form.

use std::fmt;
use std::str::FromStr;

use super::excerpt;
use crate::board::{Color, Piece, Role, Square, Variant};

/// A text that is not the name it should be.
///
/// Squares, colours, roles and variants parse from the lower-case names that they display.
///
/// ```
/// use engine::{Color, Role, Square, Variant};
///
/// assert_eq!("e4".parse(), Ok(Square::E4));
/// assert_eq!("black".parse(), Ok(!Color::White));
/// assert_eq!("rook".parse(), Ok(Role::Rook));
/// assert_eq!("chess".parse(), Ok(Variant::Chess));
/// assert_eq!("e9".parse::<Square>().unwrap_err().to_string(), "'e9' is not a square");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("'{found}' is not {expected}")]
pub struct NameError {
    found: String,
    expected: &'static str,
}

impl Color {
    /// `white` or `black`.
    pub const fn name(self) -> &'static str {
        ["white", "black"][self.index()]
    }

    /// `White` or `Black`: the player, in a sentence.
    pub const fn title(self) -> &'static str {
        ["White", "Black"][self.index()]
    }
}

impl Role {
    /// The name in lower case.
    pub const fn name(self) -> &'static str {
        ["pawn", "knight", "bishop", "rook", "queen", "king"][self.index()]
    }

    /// The capital letter that SAN and FEN use.
    pub const fn letter(self) -> char {
        ['P', 'N', 'B', 'R', 'Q', 'K'][self.index()]
    }

    /// The role that a letter stands for, in either case.
    pub(super) fn from_letter(letter: char) -> Option<Role> {
        Role::ALL.into_iter().find(|role| role.letter() == letter.to_ascii_uppercase())
    }
}

impl Piece {
    /// The letter in a FEN: a capital for White.
    pub const fn letter(self) -> char {
        match self.color {
            Color::White => self.role.letter(),
            Color::Black => self.role.letter().to_ascii_lowercase(),
        }
    }
}

impl Variant {
    /// `sacrifice` or `chess`.
    pub const fn name(self) -> &'static str {
        match self {
            Variant::Sacrifice => "sacrifice",
            Variant::Chess => "chess",
        }
    }
}

static SQUARE_NAMES: &str = "\
    a1b1c1d1e1f1g1h1a2b2c2d2e2f2g2h2a3b3c3d3e3f3g3h3a4b4c4d4e4f4g4h4\
    a5b5c5d5e5f5g5h5a6b6c6d6e6f6g6h6a7b7c7d7e7f7g7h7a8b8c8d8e8f8g8h8";

impl Square {
    /// The name, such as `e4`.
    pub fn name(self) -> &'static str {
        &SQUARE_NAMES[2 * self.index()..][..2]
    }

    /// `a` to `h`.
    pub const fn file_letter(self) -> char {
        (b'a' + self.file() as u8) as char
    }

    /// `1` to `8`.
    pub const fn rank_digit(self) -> char {
        (b'1' + self.rank() as u8) as char
    }
}

/// Derives the text and serde conversions of a type from its `name` and `ALL`.
macro_rules! named {
    ($type:ident, $expected:literal) => {
        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(self.name())
            }
        }

        impl FromStr for $type {
            type Err = NameError;

            fn from_str(text: &str) -> Result<Self, NameError> {
                let found = $type::ALL.into_iter().find(|value| value.name() == text);
                found.ok_or_else(|| NameError { found: excerpt(text), expected: $expected })
            }
        }

        #[cfg(feature = "serde")]
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.name())
            }
        }

        #[cfg(feature = "serde")]
        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}

named!(Square, "a square");
named!(Color, "a colour: use 'white' or 'black'");
named!(Role, "a piece");
named!(Variant, "a variant: use 'sacrifice' or 'chess'");
