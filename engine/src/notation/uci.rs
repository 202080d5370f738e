//! UCI move notation: origin, destination, and the letter of any new piece, as in `e2d2r`.

use std::fmt;

use super::MoveError;
use crate::board::{Move, Position, Role};

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.from(), self.to())?;
        self.new_role().map_or(Ok(()), |role| write!(f, "{}", role.letter().to_ascii_lowercase()))
    }
}

impl Position {
    /// Reads a move in UCI notation.
    ///
    /// # Errors
    /// If the text is unreadable or the move is illegal.
    pub fn parse_uci(&self, text: &str) -> Result<Move, MoveError> {
        // Most text that is tried here is SAN, which is quicker to see than to parse.
        if !matches!(text.as_bytes(), [_, b'1'..=b'8', _, b'1'..=b'8', ..]) {
            return Err(MoveError::Unreadable);
        }
        let square = |at: usize| text.get(at..at + 2).and_then(|name| name.parse().ok());
        let (from, to) = square(0).zip(square(2)).ok_or(MoveError::Unreadable)?;
        let new_role = match text.as_bytes()[4..] {
            [] => None,
            [letter] => Some(Role::from_letter(letter.into()).ok_or(MoveError::Unreadable)?),
            _ => return Err(MoveError::Unreadable),
        };
        Ok(self.find_move(from, to, new_role)?)
    }
}
