//! Matching a move or its text against the legal moves, and explaining why one is refused.

use super::read_square;
use crate::{Move, Position, Square};

/// Why a text or a move cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum MoveError {
    #[error("a move is square numbers from 1 to 32, such as 11-15 or 22x15x8")]
    Unreadable,
    #[error("it could be {}", list_alternatives(.0))]
    Ambiguous(Vec<Move>),
    #[error("there is no piece on {0}")]
    Empty(Square),
    #[error("the piece on {0} is the other side's")]
    NotOurs(Square),
    #[error("a jump must be completed, so play {}", list_alternatives(.0))]
    Unfinished(Vec<Move>),
    #[error("capture is compulsory, so play {}", list_alternatives(.0))]
    MustJump(Vec<Move>),
    #[error("square {0} is occupied")]
    Occupied(Square),
    #[error("a man moves one square diagonally forward, or jumps forward over an enemy")]
    NotAMansMove,
    #[error("a king moves one square diagonally, or jumps over an enemy")]
    NotAKingsMove,
}

fn list_alternatives(moves: &[Move]) -> String {
    moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" or ")
}

impl Position {
    /// Reads a move. A jump may leave out squares between its ends, if only one path fits.
    ///
    /// ```
    /// let position = checkers::Position::from_fen("W:W22:B11,18")?;
    /// assert_eq!(position.parse_move("22x8")?.to_string(), "22x15x8");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the text does not name exactly one legal move.
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        let words = text.split(['-', 'x', 'X', '×', ':', ' ']).filter(|word| !word.is_empty());
        self.find_move(&words.map(read_square).collect::<Option<Vec<_>>>().ok_or(MoveError::Unreadable)?)
    }

    /// The position after a move.
    ///
    /// # Errors
    /// If the move is not legal here.
    pub fn play(&self, mv: Move) -> Result<Position, MoveError> {
        self.confirm(mv).map(|mv| self.after(mv))
    }

    /// Finds the legal move with the same path as `mv`, which may come from another position.
    pub(crate) fn confirm(&self, mv: Move) -> Result<Move, MoveError> {
        self.find_move(&mv.path().collect::<Vec<_>>())
    }

    fn find_move(&self, path: &[Square]) -> Result<Move, MoveError> {
        let &[from, ref between @ .., to] = path else { return Err(MoveError::Unreadable) };
        let mut fitting = self.legal_moves();
        fitting.retain(|mv| {
            let mut stops = mv.path().skip(1).take(mv.hops().count().saturating_sub(1));
            (mv.from(), mv.to()) == (from, to)
                && between.iter().all(|&square| stops.any(|stop| stop == square))
        });
        match (fitting.iter().find(|mv| mv.path().eq(path.iter().copied())), &fitting[..]) {
            (Some(&mv), _) | (_, &[mv]) => Ok(mv),
            (_, []) => Err(self.refusal(path, from, to)),
            _ => Err(MoveError::Ambiguous(fitting)),
        }
    }

    /// Explains why no legal move follows `path`.
    fn refusal(&self, path: &[Square], from: Square, to: Square) -> MoveError {
        let legal = self.legal_moves();
        let starts_with_path = |mv: &Move| mv.path().take(path.len()).eq(path.iter().copied());
        let longer: Vec<Move> = legal.iter().copied().filter(starts_with_path).collect();
        match self.piece_at(from) {
            None => MoveError::Empty(from),
            Some(piece) if piece.color != self.turn => MoveError::NotOurs(from),
            _ if !longer.is_empty() => MoveError::Unfinished(longer),
            _ if self.must_jump() => MoveError::MustJump(legal),
            _ if self.piece_at(to).is_some() => MoveError::Occupied(to),
            Some(piece) if piece.is_king => MoveError::NotAKingsMove,
            Some(_) => MoveError::NotAMansMove,
        }
    }
}
