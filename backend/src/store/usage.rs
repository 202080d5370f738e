//! Measures the disk space that players' imported games, analyses and notes take.

use super::{Store, StoreError};
use crate::players::PlayerId;

pub struct Usage {
    /// The number of imported games and analyses.
    pub games: u64,
    /// The bytes of those games' text, and of notes.
    pub bytes: u64,
}

impl Store {
    pub fn usage_of(&self, player: &PlayerId) -> Result<Usage, StoreError> {
        self.usage("player = ?1", player)
    }

    pub fn usage_of_all_guests(&self) -> Result<Usage, StoreError> {
        // SQLite can look two ranges up in the index, where `!=` would read all of the owner's games.
        self.usage("(player < ?1 OR player > ?1)", self.owner())
    }

    /// The number of games that a player has begun here and not deleted, and the same for all guests together.
    pub fn count_played_games(&self, player: &PlayerId) -> Result<[u64; 2], StoreError> {
        let count = |condition: &str, player: &PlayerId| {
            let query = format!(
                "SELECT count(*) FROM games INDEXED BY played_games_by_creation
                 WHERE kind IN ('engine', 'friend', 'board') AND {condition}"
            );
            Ok::<_, StoreError>(self.select_one(&query, [player], |row| row.get(0))?.unwrap_or(0))
        };
        Ok([
            count("player = ?", player)?,
            count("player < ?", self.owner())? + count("player > ?", self.owner())?,
        ])
    }

    fn usage(&self, condition: &str, player: &PlayerId) -> Result<Usage, StoreError> {
        let query = format!(
            "SELECT count(*) AS games, coalesce(sum(octet_length(pgn)), 0)
                 + (SELECT coalesce(sum(octet_length(pgn)), 0) FROM notes WHERE {condition}) AS bytes
             FROM games CROSS JOIN documents USING (id) WHERE {condition}"
        );
        let read = |row: &rusqlite::Row| Ok(Usage { games: row.get("games")?, bytes: row.get("bytes")? });
        self.read(|connection| Ok(connection.query_row(&query, [player], read)?))
    }
}
