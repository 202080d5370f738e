//! What the browser knows about a position, and how its moves and squares are numbered.

use engine::{Color, Square};
use serde::{Deserialize, Serialize};

use crate::{Placement, Variant};

/// The position from which the history is replayed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Start {
    pub pieces: Vec<Placement>,
    /// The number of the first move, as in a FEN.
    pub move_number: u32,
    pub frame: Frame,
    /// The game's variant. It has a default because drafts that browsers stored with database format 3 lack
    /// it.
    #[serde(default)]
    pub variant: Variant,
    /// The numbers of the squares. It has a default for the same reason as `variant`.
    #[serde(default)]
    pub numbering: Numbering,
}

impl Start {
    /// Returns the move number of the move that follows `ply` plies, and whether that move is the first of
    /// the two with this number.
    pub fn number_of(&self, ply: usize) -> (u64, bool) {
        let starts_with_reply = self.frame.turn != self.variant.style().first_mover;
        let plies = if starts_with_reply { ply + 1 } else { ply };
        (u64::from(self.move_number) + plies as u64 / 2, plies.is_multiple_of(2))
    }

    /// Writes the move that follows `ply` plies with its number: `12. e5`. A reply is plain `Nf6`, or `12…
    /// Nf6` if it opens the line.
    pub fn numbered(&self, ply: usize, notation: &str, opens_line: bool) -> String {
        match self.number_of(ply) {
            (number, true) => format!("{number}.\u{a0}{notation}"),
            (number, false) if opens_line => format!("{number}…\u{a0}{notation}"),
            _ => notation.into(),
        }
    }

    /// Writes a line of moves that follows `ply` plies, with move numbers.
    pub fn numbered_line<'a>(&self, ply: usize, line: impl IntoIterator<Item = &'a String>) -> String {
        let numbered = (ply..).zip(line).map(|(at, notation)| self.numbered(at, notation, at == ply));
        numbered.collect::<Vec<_>>().join(" ")
    }
}

/// The squares in the order of their numbers, from 1, as checkers names them. The list is empty if squares
/// are named by file and rank.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Numbering(pub Vec<Square>);

impl Numbering {
    pub fn number(&self, square: Square) -> Option<usize> {
        self.0.iter().position(|&numbered| numbered == square).map(|index| index + 1)
    }

    /// Returns what players call a square: its number, or else its file and rank.
    pub fn name(&self, square: Square) -> String {
        self.number(square).map_or_else(|| square.to_string(), |number| number.to_string())
    }
}

/// What is known about a position, apart from where the pieces stand.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    pub fen: String,
    pub turn: Color,
    /// The square of the king that is in check.
    pub check: Option<Square>,
    /// White's lead in material, in pawns.
    pub balance: i32,
}
