//! Players' notes on the games that were played here.

use model::GameId;

use super::{Store, StoreError};
use crate::players::PlayerId;

#[derive(Clone, Debug)]
pub struct Notes {
    /// How many times the notes have been saved.
    pub revision: u64,
    pub pgn: String,
}

impl Store {
    pub fn notes(&self, game: &GameId, player: &PlayerId) -> Result<Option<Notes>, StoreError> {
        self.select_one(
            "SELECT revision, pgn FROM notes WHERE id = ? AND player = ?",
            (game.as_str(), player),
            |row| Ok(Notes { revision: row.get("revision")?, pgn: row.get("pgn")? }),
        )
    }

    /// The size of everyone's notes on a game, which is 0 if it has none.
    pub fn notes_bytes(&self, game: &GameId) -> Result<u64, StoreError> {
        let query = "SELECT coalesce(sum(octet_length(pgn)), 0) FROM notes WHERE id = ?";
        Ok(self.select_one(query, [game.as_str()], |row| row.get(0))?.unwrap_or(0))
    }

    /// Stores a player's first notes on a game, or updates them only if they have the previous revision.
    pub fn save_notes(&self, game: &GameId, player: &PlayerId, notes: Notes) -> Result<(), StoreError> {
        let statement = "INSERT INTO notes SELECT id, ?2, ?3, ?4 FROM games WHERE id = ?1
                         ON CONFLICT DO UPDATE SET revision = ?3, pgn = ?4 WHERE revision = ?3 - 1";
        let values = (game.to_string(), player.clone(), notes.revision, notes.pgn);
        self.change(move |transaction| {
            if transaction.execute(statement, values)? == 1 { Ok(()) } else { Err(StoreError::Changed) }
        })
    }
}
