//! Attempts at puzzles, and finished lessons.

use super::{Store, StoreError};
use crate::players::PlayerId;

/// What one player has done with one puzzle.
#[derive(Clone, Debug)]
pub struct Attempt {
    pub puzzle: String,
    /// Whether the puzzle was solved at the first try, with no help.
    pub is_clean: bool,
    /// Whether the first try counts for the player's puzzle rating.
    pub is_rated: bool,
    /// Whether any try has reached the end with no wrong move and no help.
    pub is_solved: bool,
    /// The day of the first try, counted from 1970, if it is known.
    pub day: Option<u64>,
    /// How many times the puzzle has been played to its end.
    pub endings: u32,
}

impl Store {
    /// Returns a player's attempts, the earliest first.
    pub fn attempts(&self, player: &PlayerId) -> Result<Vec<Attempt>, StoreError> {
        self.select("SELECT * FROM attempts WHERE player = ? ORDER BY rowid", [player], |row| {
            Ok(Attempt {
                puzzle: row.get("puzzle")?,
                is_clean: row.get("is_clean")?,
                is_rated: row.get("is_rated")?,
                is_solved: row.get("is_solved")?,
                endings: row.get("endings")?,
                day: row.get("day")?,
            })
        })
    }

    /// Whether a player has ever played a puzzle to its end.
    pub fn has_ended_puzzle(&self, player: &PlayerId, puzzle: &str) -> Result<bool, StoreError> {
        let query = "SELECT 1 FROM attempts WHERE player = ? AND puzzle = ? AND endings > 0";
        Ok(self.select_one(query, (player, puzzle), |_| Ok(()))?.is_some())
    }

    /// Adds to a player's attempt at a puzzle. Only the first call for a puzzle decides whether it was clean, and
    /// whether it is rated.
    pub fn record_attempt(&self, player: &PlayerId, attempt: Attempt) -> Result<(), StoreError> {
        let statement = "INSERT INTO attempts VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
                         ON CONFLICT DO UPDATE SET is_solved = is_solved OR ?4, endings = endings + ?5";
        let Attempt { puzzle, is_clean, is_solved, endings, day, is_rated } = attempt;
        self.execute(statement, (player.clone(), puzzle, is_clean, is_solved, endings, day, is_rated))
    }

    /// Days since 1970, by the server's own clock and time zone.
    pub fn today(&self) -> Result<u64, StoreError> {
        let query = "SELECT unixepoch('now', 'localtime') / 86400";
        self.read(|connection| Ok(connection.query_row(query, [], |row| row.get(0))?))
    }

    /// Today's date, as PGN writes it.
    pub fn date(&self) -> Result<String, StoreError> {
        let query = "SELECT strftime('%Y.%m.%d', 'now', 'localtime')";
        self.read(|connection| Ok(connection.query_row(query, [], |row| row.get(0))?))
    }

    pub fn finished_lessons(&self, player: &PlayerId) -> Result<Vec<String>, StoreError> {
        self.select("SELECT lesson FROM lessons WHERE player = ? ORDER BY rowid", [player], |row| row.get(0))
    }

    pub fn finish_lesson(&self, player: &PlayerId, lesson: String) -> Result<(), StoreError> {
        self.execute("INSERT OR IGNORE INTO lessons VALUES (?, ?)", (player.clone(), lesson))
    }
}
