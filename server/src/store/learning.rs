//! Reviews of games, attempts at puzzles, and finished lessons.

use rusqlite::{OptionalExtension, params};

use super::{Store, StoreError};
use crate::access::Visitor;

#[derive(Clone, Debug)]
pub struct Attempt {
    pub puzzle: String,
    pub is_clean: bool,
    pub is_solved: bool,
    pub endings: u32,
}

impl Store {
    pub fn findings(&self, id: &str, line: &str) -> Result<Option<String>, StoreError> {
        let query = "SELECT findings FROM reviews WHERE id = ? AND line = ?";
        self.read(|connection| Ok(connection.query_row(query, [id, line], |row| row.get(0)).optional()?))
    }

    /// Perhaps of other moves than the game has now.
    pub fn has_findings(&self, id: &str) -> Result<bool, StoreError> {
        self.read(|connection| {
            Ok(connection.prepare_cached("SELECT 1 FROM reviews WHERE id = ?")?.exists([id])?)
        })
    }

    /// Does nothing if the game has been deleted meanwhile.
    pub fn save_findings(&self, id: String, line: String, findings: String) -> Result<(), StoreError> {
        let statement = "REPLACE INTO reviews SELECT id, ?2, ?3 FROM games WHERE id = ?1";
        self.change(|transaction| Ok(transaction.execute(statement, [id, line, findings]).map(drop)?))
    }

    /// The earliest first.
    pub fn attempts(&self, visitor: &Visitor) -> Result<Vec<Attempt>, StoreError> {
        self.read(|connection| {
            let mut query = connection.prepare_cached(
                "SELECT puzzle, is_clean, is_solved, endings FROM attempts WHERE solver = ? ORDER BY rowid",
            )?;
            let attempts = query.query_map([visitor.profile()], |row| {
                row.try_into().map(|(puzzle, is_clean, is_solved, endings)| Attempt {
                    puzzle,
                    is_clean,
                    is_solved,
                    endings,
                })
            })?;
            Ok(attempts.collect::<Result<_, _>>()?)
        })
    }

    /// The first thing that happens in a puzzle decides whether it was clean.
    pub fn note_attempt(&self, visitor: &Visitor, attempt: Attempt) -> Result<(), StoreError> {
        let statement = "INSERT INTO attempts VALUES (?1, ?2, ?3, ?4, ?5)
                         ON CONFLICT DO UPDATE SET is_solved = is_solved OR ?4, endings = endings + ?5";
        let Attempt { puzzle, is_clean, is_solved, endings } = attempt;
        let solver = visitor.profile();
        self.change(move |transaction| {
            Ok(transaction
                .execute(statement, params![solver, puzzle, is_clean, is_solved, endings])
                .map(drop)?)
        })
    }

    /// Days since 1970, by the server's own clock and time zone.
    pub fn today(&self) -> Result<u64, StoreError> {
        let query = "SELECT unixepoch('now', 'localtime') / 86400";
        self.read(|connection| Ok(connection.query_row(query, [], |row| row.get(0))?))
    }

    pub fn finished_lessons(&self, visitor: &Visitor) -> Result<Vec<String>, StoreError> {
        self.read(|connection| {
            let mut query =
                connection.prepare_cached("SELECT lesson FROM lessons WHERE solver = ? ORDER BY rowid")?;
            Ok(query.query_map([visitor.profile()], |row| row.get(0))?.collect::<Result<_, _>>()?)
        })
    }

    pub fn finish_lesson(&self, visitor: &Visitor, lesson: String) -> Result<(), StoreError> {
        let statement = "INSERT OR IGNORE INTO lessons VALUES (?, ?)";
        let solver = visitor.profile();
        self.change(move |transaction| Ok(transaction.execute(statement, [solver, lesson]).map(drop)?))
    }
}
