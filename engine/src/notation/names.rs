//! The names of squares, colours, roles and variants, which are also their serialized form.

use std::fmt;
use std::str::FromStr;

use super::excerpt;
use crate::board::{Color, Piece, Role, Square, Variant};

/// The error for text that does not name a square, colour, role or variant.
///
/// Each of those types parses from the lower-case name that it displays.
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
    /// The name in lower case: `white` or `black`.
    pub const fn name(self) -> &'static str {
        match self {
            Color::White => "white",
            Color::Black => "black",
        }
    }

    /// The name as it is written in a sentence: `White` or `Black`.
    pub const fn title(self) -> &'static str {
        match self {
            Color::White => "White",
            Color::Black => "Black",
        }
    }
}

impl Role {
    /// The name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Role::Pawn => "pawn",
            Role::Knight => "knight",
            Role::Bishop => "bishop",
            Role::Rook => "rook",
            Role::Queen => "queen",
            Role::King => "king",
        }
    }

    /// The capital letter that SAN and FEN use.
    pub const fn letter(self) -> char {
        match self {
            Role::Pawn => 'P',
            Role::Knight => 'N',
            Role::Bishop => 'B',
            Role::Rook => 'R',
            Role::Queen => 'Q',
            Role::King => 'K',
        }
    }

    /// The role that a letter stands for, in either case.
    pub(super) fn from_letter(letter: char) -> Option<Role> {
        Role::ALL.into_iter().find(|role| role.letter() == letter.to_ascii_uppercase())
    }
}

impl Piece {
    /// The piece's letter in a FEN: upper case for White, and lower case for Black.
    pub const fn letter(self) -> char {
        match self.color {
            Color::White => self.role.letter(),
            Color::Black => self.role.letter().to_ascii_lowercase(),
        }
    }
}

impl Variant {
    /// The name in lower case: `sacrifice` or `chess`.
    pub const fn name(self) -> &'static str {
        match self {
            Variant::Sacrifice => "sacrifice",
            Variant::Chess => "chess",
        }
    }
}

impl Square {
    /// The name, such as `e4`.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The file's letter, from `a` to `h`.
    pub const fn file_letter(self) -> char {
        (b'a' + self.file() as u8) as char
    }

    /// The rank's digit, from `1` to `8`.
    pub const fn rank_digit(self) -> char {
        (b'1' + self.rank() as u8) as char
    }
}

/// Implements the text and serde conversions of a type from its `name` and `ALL`. Unlike derived ones, these
/// give a [`NameError`] that says what was expected.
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
