//! Follows a text's moves through its variations and null moves.

use model::Move;

use super::written_move::WrittenMove;
use crate::game::Game;
use crate::moves::Spelling;
use crate::refusal::Refusal;

pub fn is_null_move(text: &str) -> bool {
    ["--", "---", "----", "<>", "0000", "Z0", "@@@@", "null"].contains(&text)
}

/// The end of one line of play: the main line or a variation.
pub struct Cursor {
    /// The moves since the line began, or since its last null move.
    pub game: Game,
    /// The position before the last move, and that move, if it was a null move.
    pass: Option<(Game, Move)>,
}

impl Cursor {
    pub fn at(game: Game) -> Cursor {
        Cursor { game, pass: None }
    }

    pub fn play(&mut self, text: &str) -> Result<(), Refusal> {
        if is_null_move(text) {
            let (mv, next) = self.game.now().pass()?;
            *self = Cursor { pass: Some((self.game.now().begin(), mv)), game: next };
        } else {
            self.game.play_text(text, Spelling::Any)?;
            self.pass = None;
        }
        Ok(())
    }

    pub fn has_moved(&self) -> bool {
        self.pass.is_some() || self.game.ply() > 0
    }

    /// Starts a variation that replaces the last move. Returns `None` if no move has been played.
    pub fn branch(&self) -> Option<Cursor> {
        Some(Cursor::at(match &self.pass {
            Some((before, _)) => before.clone(),
            None => self.game.position(self.game.ply().checked_sub(1)?).begin(),
        }))
    }

    /// Returns the last move as it is printed. A move must have been played.
    pub fn written(&self) -> WrittenMove {
        match &self.pass {
            Some((before, mv)) => WrittenMove::at(before, 0, mv.notation.clone()),
            None => WrittenMove::of(&self.game, self.game.ply() - 1),
        }
    }

    /// Returns the last move, described in full. A move must have been played.
    pub fn described(&self) -> Move {
        self.pass.as_ref().map_or_else(|| self.game.played(self.game.ply() - 1), |(_, mv)| mv.clone())
    }
}
