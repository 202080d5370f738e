//! The SQLite store. A game is one row: its start position, its moves and its players.

mod error;
mod learning;
mod listing;
mod row;
mod schema;

use std::path::Path;
use std::time::Duration;

use model::{ApiError, ErrorKind};
use parking_lot::Mutex;
use rusqlite::config::DbConfig;
use rusqlite::{Connection, OptionalExtension, Transaction, TransactionBehavior, params};

use crate::record::Record;
pub use error::StoreError;
pub use learning::Attempt;
pub use row::Stored;

/// How long a write waits for another process, such as `hoplite import`.
const PATIENCE: Duration = Duration::from_secs(10);

/// How closely a database is looked at before it is used.
#[derive(PartialEq)]
pub enum IntegrityCheck {
    HeaderOnly,
    EveryPage,
}

/// Reading has its own connection, so that a search of the library never holds up a move.
pub struct Store {
    writer: Mutex<Connection>,
    reader: Mutex<Connection>,
}

pub fn missing(id: &str) -> ApiError {
    ErrorKind::NotFound.because(format!("There is no game with the id '{id:.40}'."))
}

impl Store {
    /// Opens the database in a directory, creating and migrating it as needed.
    pub fn open(directory: &Path, check: IntegrityCheck) -> Result<Store, StoreError> {
        std::fs::create_dir_all(directory).map_err(|error| StoreError::Unwritable(error.to_string()))?;
        let path = directory.join("hoplite.db");
        let mut writer = Connection::open(&path)?;
        writer.busy_timeout(PATIENCE)?;
        writer.set_transaction_behavior(TransactionBehavior::Immediate);
        // Closing would merge a leftover log into a database that is refused.
        writer.set_db_config(
            DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE,
            directory.join("hoplite.db-wal").exists(),
        )?;
        if check == IntegrityCheck::EveryPage {
            // SQLite opens a protected file for reading, and would complain only at the first move.
            if writer.is_readonly(rusqlite::MAIN_DB)? {
                return Err(StoreError::Unwritable("hoplite.db is read-only".into()));
            }
            let verdict: String = writer.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
            if verdict != "ok" {
                return Err(StoreError::Corrupt(verdict.lines().last().unwrap_or_default().into()));
            }
        }
        schema::migrate(&mut writer)?;
        writer.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
        // With these, a change is on the disk when its transaction ends, at the cost of one sync.
        writer.pragma_update(None, "journal_mode", "WAL")?;
        writer.pragma_update(None, "synchronous", "FULL")?;
        writer.pragma_update(None, "foreign_keys", true)?;
        Ok(Store { writer: Mutex::new(writer), reader: Mutex::new(Connection::open(path)?) })
    }

    /// Merges the write-ahead log into the database, so that a copy of that one file has every game.
    pub fn settle(&self) -> Result<(), StoreError> {
        // A new database refuses a checkpoint until it has been read once in WAL mode.
        let connection = self.writer.lock();
        connection.query_row("SELECT count(*) FROM sqlite_schema", [], |_| Ok(()))?;
        Ok(connection.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |_| Ok(()))?)
    }

    fn change(&self, work: impl FnOnce(&Transaction) -> Result<(), StoreError>) -> Result<(), StoreError> {
        let mut connection = self.writer.lock();
        let transaction = connection.transaction()?;
        work(&transaction)?;
        Ok(transaction.commit()?)
    }

    /// Stores all of these or none. Each is new, or replaces the revision before its own.
    pub fn save<'a>(&self, records: impl IntoIterator<Item = &'a Record>) -> Result<(), StoreError> {
        self.change(|transaction| records.into_iter().try_for_each(|record| row::write(transaction, record)))
    }

    /// Notes the milliseconds used so far in some games' current turns, given their ids and revisions.
    pub fn save_time_spent(&self, readings: &[(String, u64, u32)]) -> Result<(), StoreError> {
        self.change(|transaction| {
            let mut update =
                transaction.prepare_cached("UPDATE games SET spent = ?3 WHERE id = ?1 AND revision = ?2")?;
            for (id, revision, spent) in readings {
                update.execute(params![id, revision, spent])?;
            }
            Ok(())
        })
    }

    pub fn delete(&self, id: &str) -> Result<(), StoreError> {
        self.change(|transaction| {
            Ok(transaction.execute("DELETE FROM games WHERE id = ?", [id]).map(drop)?)
        })
    }

    pub fn find(&self, id: &str) -> Result<Option<Stored>, StoreError> {
        let connection = self.reader.lock();
        let mut query = connection.prepare_cached(&format!("{} WHERE id = ?", row::SELECT_WITH_TEXT))?;
        Ok(query.query_row([id], Stored::read).optional()?)
    }

    /// A game that a request names. Its engine and its clock are left as they are.
    pub fn get(&self, id: &str) -> Result<Record, ApiError> {
        self.load(id)?.ok_or_else(|| missing(id))
    }

    pub fn load(&self, id: &str) -> Result<Option<Record>, StoreError> {
        let damaged = |error: anyhow::Error| StoreError::Damaged(format!("{error:#}"));
        self.find(id)?.map(|stored| stored.record().map_err(damaged)).transpose()
    }
}
