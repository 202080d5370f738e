//! The FEN of Portable Draughts Notation (PDN): the side to move, then each side's squares, as in
//! `B:W18,K27:B1-3,K14`.

use engine::Color;

use super::read_square;
use crate::square::{back_row, span, squares};
use crate::{Piece, Position, Square};

const MAX_PIECES: u32 = 12;

/// Why a text is not a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum FenError {
    #[error("a checkers position gives the turn and then both sides, as in B:W21,22,K3:B1-12")]
    Form,
    #[error("'{0:.24}' is not a square from 1 to 32, or a range of them")]
    Square(String),
    #[error("square {0} is given twice")]
    Occupied(Square),
    #[error("{} has more than {MAX_PIECES} pieces", .0.title())]
    TooMany(Color),
    #[error("the man on {0} would have been crowned")]
    Uncrowned(Square),
    #[error("{} has just moved, and so must have a piece", .0.title())]
    NoPiece(Color),
}

/// Pieces on a board, which need not make a valid position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Diagram {
    pub turn: Color,
    pub pieces: Vec<(Square, Piece)>,
}

impl Diagram {
    /// Reads a FEN without checking that the position is valid.
    ///
    /// # Errors
    /// If the text is malformed.
    pub fn read(fen: &str) -> Result<Diagram, FenError> {
        Position::read(fen).map(|read| Diagram { turn: read.turn, pieces: read.pieces().collect() })
    }

    /// Writes the diagram as a FEN.
    pub fn fen(&self) -> String {
        let set = |is_in: &dyn Fn(Piece) -> bool| {
            self.pieces
                .iter()
                .filter(|&&(_, piece)| is_in(piece))
                .fold(0, |set, (square, _)| set | square.bit())
        };
        let [ours, theirs] = [self.turn, !self.turn].map(|color| set(&|piece| piece.color == color));
        Position { ours, theirs, kings: set(&|piece| piece.is_king), turn: self.turn, ..Position::START }
            .fen()
    }
}

impl Position {
    /// Reads a position from a FEN. The move counters that some programs add, as in `:H0:F1`, are ignored. So
    /// are any quotes or `[FEN ...]` tag around the text.
    ///
    /// # Errors
    /// If the text is malformed, or the position is not valid.
    pub fn from_fen(fen: &str) -> Result<Position, FenError> {
        let position = Position::read(fen)?;
        position.validate()?;
        Ok(position)
    }

    fn read(fen: &str) -> Result<Position, FenError> {
        let fen: String = fen.split_whitespace().collect::<String>().to_ascii_uppercase();
        let fen =
            fen.trim_start_matches(['\u{feff}', '[']).trim_start_matches("FEN").trim_matches(['"', ']']);
        let is_counter =
            |field: &&str| field.strip_prefix(['H', 'F']).is_some_and(|n| n.parse::<u32>().is_ok());
        let fields = fen.trim_end_matches('.').split(':').filter(|field| !is_counter(field));
        let fields: Option<Vec<_>> = fields.map(split_color).collect();
        let Some(&[(turn, ""), first, second]) = fields.as_deref() else { return Err(FenError::Form) };
        if first.0 == second.0 {
            return Err(FenError::Form);
        }
        let mut position = Position { ours: 0, theirs: 0, turn, ..Position::START };
        for (color, list) in [first, second] {
            for entry in list.split(',').filter(|entry| !entry.is_empty()) {
                position.put(color, entry)?;
            }
        }
        Ok(position)
    }

    /// Writes the position as a FEN, with White's squares first.
    pub fn fen(&self) -> String {
        let list = |color: Color| {
            let entry = |square: Square| match self.kings & square.bit() {
                0 => square.to_string(),
                _ => format!("K{square}"),
            };
            squares(self.side(color)).map(entry).collect::<Vec<_>>().join(",")
        };
        format!("{:.1}:W{}:B{}", self.turn.title(), list(Color::White), list(Color::Black))
    }

    /// Adds the pieces of one entry in a FEN's list, such as `18`, `K27` or `1-3`.
    fn put(&mut self, color: Color, entry: &str) -> Result<(), FenError> {
        let range = entry.strip_prefix('K').unwrap_or(entry);
        let (first, last) = range.split_once('-').unwrap_or((range, range));
        let ends = read_square(first).zip(read_square(last));
        let set = ends.map_or(0, |(first, last)| span(first.number(), last.number()));
        if set == 0 {
            return Err(FenError::Square(entry.into()));
        } else if let Some(square) = squares(set & !self.empty()).next() {
            return Err(FenError::Occupied(square));
        }
        if color == self.turn {
            self.ours |= set;
        } else {
            self.theirs |= set;
        }
        if entry.starts_with('K') {
            self.kings |= set;
        }
        Ok(())
    }

    fn validate(&self) -> Result<(), FenError> {
        for color in Color::ALL {
            if self.side(color).count_ones() > MAX_PIECES {
                return Err(FenError::TooMany(color));
            } else if let Some(square) = squares(self.side(color) & !self.kings & back_row(!color)).next() {
                return Err(FenError::Uncrowned(square));
            }
        }
        if self.theirs == 0 { Err(FenError::NoPiece(!self.turn)) } else { Ok(()) }
    }
}

fn split_color(field: &str) -> Option<(Color, &str)> {
    Color::ALL.into_iter().find_map(|color| Some((color, field.strip_prefix(&color.title()[..1])?)))
}
