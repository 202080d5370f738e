//! People's notes on the games that were played here.

use rusqlite::{OptionalExtension, params};

use super::{Store, StoreError, schema};
use crate::access::Visitor;

/// `hoplite export` reads older formats as they are.
const FIRST_FORMAT: usize = 7;

#[derive(Clone, Debug)]
pub struct Notes {
    /// From 1.
    pub revision: u64,
    pub pgn: String,
}

impl Store {
    pub fn notes(&self, id: &str, author: &Visitor) -> Result<Option<Notes>, StoreError> {
        self.read(|connection| {
            if schema::version(connection)? < FIRST_FORMAT {
                return Ok(None);
            }
            let mut query =
                connection.prepare_cached("SELECT revision, pgn FROM notes WHERE id = ? AND author = ?")?;
            let found = query.query_row([id, &author.profile()], |row| row.try_into()).optional()?;
            Ok(found.map(|(revision, pgn)| Notes { revision, pgn }))
        })
    }

    /// Stores the first notes, or replaces the revision before this one and no other.
    pub fn save_notes(&self, id: String, author: &Visitor, notes: Notes) -> Result<(), StoreError> {
        let statement = "INSERT INTO notes SELECT id, ?2, ?3, ?4 FROM games WHERE id = ?1
                         ON CONFLICT DO UPDATE SET revision = ?3, pgn = ?4 WHERE revision = ?3 - 1";
        let author = author.profile();
        self.change(move |transaction| {
            let changed = transaction.execute(statement, params![id, author, notes.revision, notes.pgn])?;
            if changed == 1 { Ok(()) } else { Err(StoreError::Changed) }
        })
    }

    /// The bytes of one guest's notes, or of all guests'.
    pub fn guest_notes(&self, guest: Option<&str>) -> Result<u64, StoreError> {
        let query = "SELECT coalesce(sum(octet_length(pgn)), 0) FROM notes WHERE author != '' AND author = coalesce(?, author)";
        self.read(|connection| Ok(connection.query_row(query, [guest], |row| row.get(0))?))
    }
}
