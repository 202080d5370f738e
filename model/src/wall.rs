//! The small boards on which many games are watched at once.

use engine::{Color, Square};
use serde::{Deserialize, Serialize};

use crate::{Clocks, GameId, Placement, Role, Sides, Variant};

/// White's letter for each role. Black's letters are lower case.
const LETTERS: [(Role, char); 8] = [
    (Role::Pawn, 'P'),
    (Role::Knight, 'N'),
    (Role::Bishop, 'B'),
    (Role::Rook, 'R'),
    (Role::Queen, 'Q'),
    (Role::King, 'K'),
    (Role::Man, 'M'),
    (Role::Crowned, 'C'),
];
const EMPTY: char = '.';

/// One game, in about a fiftieth of the bytes of its snapshot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WallBoard {
    pub id: GameId,
    pub variant: Variant,
    pub names: Sides<String>,
    pub ply: usize,
    /// A letter or a dot for each square, from a1, b1 and so on to h8.
    pub squares: String,
    /// The squares that the last move left and reached.
    pub last_move: Option<[Square; 2]>,
    pub clock: Option<Clocks>,
}

impl WallBoard {
    /// Writes pieces in the form of the field `squares`.
    pub fn write_squares(pieces: &[Placement]) -> String {
        let mut squares = [EMPTY; 64];
        for Placement { square, piece } in pieces {
            let letter =
                LETTERS.iter().find(|(role, _)| *role == piece.role).map_or(EMPTY, |(_, letter)| *letter);
            squares[*square as usize] =
                if piece.color == Color::White { letter } else { letter.to_ascii_lowercase() };
        }
        String::from_iter(squares)
    }

    pub fn pieces(&self) -> Vec<Placement> {
        let placement = |(square, letter): (Square, char)| {
            let (role, _) = LETTERS.iter().find(|(_, own)| own.eq_ignore_ascii_case(&letter))?;
            let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
            Some(Placement { square, piece: role.of(color) })
        };
        Square::ALL.into_iter().zip(self.squares.chars()).filter_map(placement).collect()
    }
}
