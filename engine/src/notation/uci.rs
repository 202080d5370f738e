//! UCI move notation: origin, destination, and the letter of any new piece, as in `e2d2r`.

use std::fmt;

use super::MoveError;
use crate::board::{Move, Position, Role, Square};

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.from(), self.to())?;
        if let Some(role) = self.new_role() {
            write!(f, "{}", role.letter().to_ascii_lowercase())?;
        }
        Ok(())
    }
}

impl Position {
    /// Reads a move in UCI notation.
    ///
    /// # Errors
    /// If the text is unreadable or the move is illegal.
    pub fn parse_uci(&self, text: &str) -> Result<Move, MoveError> {
        let &[from_file, from_rank, to_file, to_rank, ref rest @ ..] = text.as_bytes() else {
            return Err(MoveError::Unreadable);
        };
        let square =
            |file: u8, rank: u8| Square::at(file.wrapping_sub(b'a') as i8, rank.wrapping_sub(b'1') as i8);
        let (from, to) =
            square(from_file, from_rank).zip(square(to_file, to_rank)).ok_or(MoveError::Unreadable)?;
        let new_role = match *rest {
            [] => None,
            [letter] => Some(Role::from_letter(letter.into()).ok_or(MoveError::Unreadable)?),
            _ => return Err(MoveError::Unreadable),
        };
        Ok(self.find_move(from, to, new_role)?)
    }
}
