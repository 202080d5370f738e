//! Reading and writing: names, FEN, and moves in UCI and standard algebraic notation (SAN).

mod fen;
mod names;
mod san;
mod uci;

pub use fen::{FenError, START_FEN, fen_board, read_fen_board};
pub use names::NameError;

use crate::board::{Castle, Move, Position};
use crate::rules::IllegalMove;

/// Why a text does not name a legal move.
///
/// ```
/// use engine::{IllegalMove, MoveError, Position, Variant};
///
/// let position = Position::from_fen("4k3/8/8/8/8/8/3PP3/1N1NK3 w", Variant::Sacrifice)?;
/// let error = |text| position.parse_move(text).unwrap_err();
/// assert_eq!(error("resign"), MoveError::Unreadable);
/// assert_eq!(error("Nc3").to_string(), "it could be Nbc3 or Ndc3");
/// assert_eq!(error("exd2=Q"), MoveError::Illegal(IllegalMove::SacrificeChoice));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The text is in neither notation.
    #[error("a move is written like Nf3, exd2=R, g1f3 or e2d2r")]
    Unreadable,
    /// The text fits several moves, given here in SAN.
    #[error("it could be {}", .0.join(" or "))]
    Ambiguous(Vec<String>),
    /// The text was understood, but the move is illegal.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
}

impl Position {
    /// Reads a move in UCI notation or SAN. Castling may also be written `e1h1`.
    ///
    /// ```
    /// use engine::{Position, Variant};
    ///
    /// let start = Position::start(Variant::Sacrifice);
    /// let sacrifice = start.parse_move("e2d2r")?;
    /// assert!(sacrifice.is_sacrifice());
    /// assert_eq!(start.parse_move("exd2=R")?, sacrifice);
    /// assert_eq!(start.parse_move("ed2R")?, sacrifice);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the text is unreadable or ambiguous, or the move is illegal.
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        let text = text.trim();
        let result = match self.parse_uci(text) {
            Err(MoveError::Unreadable) => self.parse_san(text),
            result => result,
        };
        result.or_else(|error| self.parse_squares(text).ok_or(error))
    }

    /// Reads the looser forms of coordinate notation: two squares with punctuation, as in `g1-f3` and
    /// `f1b5+`, or castling written as the king's move to its rook.
    fn parse_squares(&self, text: &str) -> Option<Move> {
        let squares = text.trim_end_matches(['+', '#', '!', '?']).replace(['-', 'x', '='], "");
        let onto_rook = |castle: &&Castle| {
            squares.trim_start_matches('K') == format!("{}{}", castle.king_from, castle.rook_from)
        };
        match Castle::ALL.iter().find(onto_rook).map(|castle| castle.as_move()) {
            Some(castle) if self.is_legal(castle) => Some(castle),
            _ => self.parse_uci(&squares).ok(),
        }
    }
}

/// The start of some outside text, short enough to quote in an error.
fn excerpt(text: &str) -> String {
    text.chars().take(24).collect()
}
