//! The SQLite store. A game is one row: its start position, its moves and its players.

mod backup;
mod error;
mod files;
mod filter;
mod imports;
mod learning;
mod listing;
mod lock;
mod notes;
mod players;
mod positions;
mod repetitions;
mod reserve;
mod results;
mod row;
mod schema;
mod writer;

use std::path::{Path, PathBuf};
use std::time::Duration;

use model::{ApiError, ErrorKind};
use parking_lot::Mutex;
use rusqlite::{Connection, OptionalExtension, Transaction, params};

pub use backup::Backup;
pub use error::StoreError;
use files::DATABASE;
pub use imports::ImportOptions;
pub use learning::Attempt;
pub use lock::Lock;
pub use notes::Notes;
pub use repetitions::OwnFault;
use results::NewResult;
pub use results::RatedResult;
pub use row::{NewRow, Stored};
pub use writer::Pending;
use writer::Writer;

use crate::record::Record;

const IDLE_READERS: usize = 4;
/// How long stopping waits for another program to finish reading.
const CLOSING_PATIENCE: Duration = Duration::from_secs(3);

/// How closely a database is looked at before it is used.
#[derive(Clone, Copy, PartialEq)]
pub enum IntegrityCheck {
    HeaderOnly,
    EveryPage,
}

pub struct Store {
    directory: PathBuf,
    /// Connections that are not in use. Each reader has one to itself, so none waits for another.
    readers: Mutex<Vec<Connection>>,
    writer: Writer,
    /// Held while the position index is brought up to date.
    indexing: Mutex<()>,
}

pub fn missing(id: &str) -> ApiError {
    ErrorKind::NotFound.because(format!("There is no game with the id '{id:.40}'."))
}

impl Store {
    /// Opens the database in a directory, creating and migrating it as needed.
    pub fn open(directory: &Path, check: IntegrityCheck) -> Result<Store, StoreError> {
        std::fs::create_dir_all(directory)?;
        let open = || files::open_to_write(&directory.join(DATABASE), check);
        let connection = with_room(directory, open, || Ok(()))?;
        reserve::refill(directory);
        Ok(Store {
            directory: directory.into(),
            readers: Mutex::default(),
            writer: Writer::new(connection),
            indexing: Mutex::default(),
        })
    }

    pub fn exists(directory: &Path) -> bool {
        directory.join(DATABASE).exists()
    }

    /// For one thread to read. It writes nothing, so an older format is read as it is.
    pub fn open_read_only(directory: &Path) -> Result<Store, StoreError> {
        /// Earlier ones lack columns that a game needs, and are migrated in memory.
        const OLDEST_READABLE: usize = 2;
        let mut connection = files::open_to_read(&directory.join(DATABASE))?;
        if schema::version(&connection)? < OLDEST_READABLE {
            let mut copy = Connection::open_in_memory()?;
            rusqlite::backup::Backup::new(&connection, &mut copy)?.step(-1)?;
            schema::migrate(&mut copy)?;
            connection = copy;
        }
        Ok(Store {
            directory: directory.into(),
            readers: Mutex::new(vec![connection]),
            writer: Writer::default(),
            indexing: Mutex::default(),
        })
    }

    /// Takes no more changes, and merges the log into the database, so that this one file has every game.
    pub fn close(&self) -> Result<(), StoreError> {
        let connection = self.writer.close().ok_or(StoreError::Closed)?;
        self.readers.lock().clear();
        connection.busy_timeout(CLOSING_PATIENCE)?;
        let merge = || files::checkpoint(&connection);
        with_room(&self.directory, merge, || Ok(()))
    }

    fn read<T>(&self, work: impl FnOnce(&Connection) -> Result<T, StoreError>) -> Result<T, StoreError> {
        let idle = self.readers.lock().pop();
        let connection = idle.map_or_else(|| Connection::open(self.directory.join(DATABASE)), Ok)?;
        let result = work(&connection);
        let mut readers = self.readers.lock();
        if readers.len() < IDLE_READERS {
            readers.push(connection);
        }
        result
    }

    fn change(
        &self,
        work: impl FnOnce(&Transaction) -> Result<(), StoreError> + Send + 'static,
    ) -> Result<(), StoreError> {
        self.writer.run(|connection| {
            let transaction = connection.transaction()?;
            work(&transaction)?;
            Ok(transaction.commit()?)
        })
    }

    /// Stores all of these or none. Each is new, or replaces the revision before its own.
    pub fn save<'a>(&self, records: impl IntoIterator<Item = &'a Record>) -> Result<(), StoreError> {
        let rows =
            Vec::from_iter(records.into_iter().map(|record| (NewRow::of(record), NewResult::of(record))));
        self.change(move |transaction| {
            for (row, result) in rows {
                row.write(transaction)?;
                result.map(|result| result.write(transaction)).transpose()?;
            }
            Ok(())
        })
    }

    /// Notes the milliseconds used so far in some games' current turns, given their ids and revisions.
    pub fn save_time_spent(&self, readings: Vec<(String, u64, u32)>) -> Result<(), StoreError> {
        self.change(|transaction| {
            let mut update =
                transaction.prepare_cached("UPDATE games SET spent = ?3 WHERE id = ?1 AND revision = ?2")?;
            for (id, revision, spent) in readings {
                update.execute(params![id, revision, spent])?;
            }
            Ok(())
        })
    }

    pub fn delete(&self, ids: &[String]) -> Result<(), StoreError> {
        let ids = serde_json::json!(ids).to_string();
        let directory = self.directory.clone();
        self.writer.run(move |connection| {
            let delete = || {
                Ok(connection
                    .execute("DELETE FROM games WHERE id IN (SELECT value FROM json_each(?))", [&ids])?)
            };
            with_room(&directory, delete, || files::checkpoint(connection))?;
            // If the file cannot shrink, later games still use the room inside it.
            _ = connection.pragma_query(None, "incremental_vacuum", |_| Ok(()));
            _ = connection.pragma_query(None, "wal_checkpoint", |_| Ok(()));
            reserve::refill(&directory);
            Ok(())
        })
    }

    pub fn find(&self, id: &str) -> Result<Option<Stored>, StoreError> {
        self.read(|connection| {
            let mut query = connection.prepare_cached(&format!("{} WHERE id = ?", row::SELECT_WITH_TEXT))?;
            Ok(query.query_row([id], Stored::read).optional()?)
        })
    }

    /// The id that a link stands for: that of the game which it watches, or else itself.
    pub fn resolve(&self, link: &str) -> Result<String, StoreError> {
        self.read(|connection| {
            let mut query = connection.prepare_cached("SELECT id FROM games WHERE watch_id = ?")?;
            Ok(query.query_row([link], |row| row.get(0)).optional()?.unwrap_or_else(|| link.into()))
        })
    }

    /// A game that a request names, with no other id than the caller may know. Its engine and its clock
    /// are left as they are.
    pub fn get(&self, link: &str) -> Result<Record, ApiError> {
        let record = self.load(&self.resolve(link)?)?.ok_or_else(|| missing(link))?;
        Ok(if record.is_hidden_from(link) { Record { id: link.into(), ..record } } else { record })
    }

    pub fn load(&self, id: &str) -> Result<Option<Record>, StoreError> {
        let damaged = |error: anyhow::Error| StoreError::Damaged(format!("{error:#}"));
        self.find(id)?.map(|stored| stored.record().map_err(damaged)).transpose()
    }
}

/// If the disk is too full for some work, gives up the reserve, lets `tidy` use it, and tries again.
fn with_room<T>(
    directory: &Path,
    work: impl Fn() -> Result<T, StoreError>,
    tidy: impl FnOnce() -> Result<(), StoreError>,
) -> Result<T, StoreError> {
    match work() {
        Err(error) if error.may_be_lack_of_room() => {
            reserve::release(directory);
            _ = tidy();
            work()
        }
        result => result,
    }
}
