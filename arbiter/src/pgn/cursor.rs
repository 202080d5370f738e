//! Following a text's moves through its variations and null moves.

use model::Move;

use super::Written;
use crate::{Game, Refusal, Spelling};

pub fn is_null_move(text: &str) -> bool {
    ["--", "---", "----", "<>", "0000", "Z0", "@@@@", "null"].contains(&text)
}

/// One line of play.
pub struct Cursor {
    /// The moves since the line began, or since its last null move.
    pub game: Game,
    /// If the last move was a null move: the position before it, and the move.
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
            self.game.play(text, Spelling::Any)?;
            self.pass = None;
        }
        Ok(())
    }

    pub fn has_moved(&self) -> bool {
        self.pass.is_some() || self.game.ply() > 0
    }

    /// A line that starts where the last move did.
    pub fn branch(&self) -> Option<Cursor> {
        Some(Cursor::at(match &self.pass {
            Some((before, _)) => before.clone(),
            None => self.game.position(self.game.ply().checked_sub(1)?).begin(),
        }))
    }

    /// The last move as it is printed. There must have been one.
    pub fn written(&self) -> Written {
        match &self.pass {
            Some((before, mv)) => Written::at(before, 0, mv.notation.clone()),
            None => Written::of(&self.game, self.game.ply() - 1),
        }
    }

    /// The last move in full. There must have been one.
    pub fn described(&self) -> Move {
        self.pass.as_ref().map_or_else(|| self.game.played(self.game.ply() - 1), |(_, mv)| mv.clone())
    }
}
