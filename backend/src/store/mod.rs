//! The SQLite store. This file opens it and lends out its connections; the files beside it hold the queries.

mod backup;
mod club;
mod club_changes;
mod copy;
mod deletion;
mod error;
mod files;
mod filter;
mod games;
mod imports;
mod learning;
mod lesson_results;
mod listing;
mod lock;
mod migrations;
mod new_row;
mod notes;
mod open;
mod own_games;
mod players;
mod positions;
mod repetitions;
mod reserve;
mod results;
mod reviews;
mod row;
mod search;
mod streaks;
mod studies;
mod usage;
mod writer;

use std::path::{Path, PathBuf};
use std::time::Duration;

use parking_lot::Mutex;
use rusqlite::{Connection, OptionalExtension, Params, Row, Transaction};
use tokio::sync::watch;

pub use backup::Backup;
pub use club::{MembersResult, StoredClub, StoredMember, StoredTournament};
pub use club_changes::ClubChange;
pub use deletion::Doomed;
pub use error::StoreError;
use files::DATABASE;
pub use games::{NotesGoTo, missing};
pub use imports::ImportOptions;
pub use learning::Attempt;
pub use lock::Lock;
pub use new_row::NewRow;
pub use notes::Notes;
pub use open::OpenedBy;
pub use players::ProfileChange;
pub use repetitions::{OwnFault, Repetition};
pub use results::RatedResult;
pub use streaks::Streak;
pub use studies::{NewChapter, StoredChapter, StoredStudy};
pub use usage::Usage;
pub use writer::Pending;
use writer::Writer;

use crate::players::PlayerId;

const IDLE_READERS: usize = 4;
/// How long stopping waits for another program to finish reading.
const CLOSING_TIMEOUT: Duration = Duration::from_secs(3);

pub struct Store {
    directory: PathBuf,
    owner: PlayerId,
    /// Connections that are not in use. Each reader has one to itself, so no reader waits for another.
    readers: Mutex<Vec<Connection>>,
    writer: Writer,
    /// Held while the position index is brought up to date.
    indexing: Mutex<()>,
    club_version: watch::Sender<u64>,
}

impl Store {
    /// Opens the database in a directory, creating and migrating it as needed.
    pub fn open(directory: &Path, opened_by: OpenedBy) -> Result<Store, StoreError> {
        std::fs::create_dir_all(directory)?;
        copy::remove_abandoned(directory);
        let connection = reserve::with_room(directory, || open::connect(directory, opened_by), || Ok(()))?;
        reserve::refill(directory);
        Ok(Store {
            directory: directory.into(),
            owner: connection
                .query_row("SELECT id FROM players WHERE role = 'owner'", [], |row| row.get(0))?,
            readers: Mutex::default(),
            writer: Writer::new(connection),
            indexing: Mutex::default(),
            club_version: watch::Sender::default(),
        })
    }

    pub fn exists(directory: &Path) -> bool {
        directory.join(DATABASE).exists()
    }

    pub fn directory(&self) -> &Path {
        &self.directory
    }

    /// The player who has the owner's role.
    pub fn owner(&self) -> &PlayerId {
        &self.owner
    }

    /// Refuses further changes, and merges the log into the database, so that this one file has every game.
    pub fn close(&self) -> Result<(), StoreError> {
        let connection = self.writer.close().ok_or(StoreError::Closed)?;
        self.readers.lock().clear();
        connection.busy_timeout(CLOSING_TIMEOUT)?;
        reserve::with_room(&self.directory, || files::checkpoint(&connection), || Ok(()))
    }

    /// Lends a connection for reading.
    fn read<T>(&self, work: impl FnOnce(&Connection) -> Result<T, StoreError>) -> Result<T, StoreError> {
        let idle = self.readers.lock().pop();
        let connection = idle.map_or_else(|| open::connect_reader(&self.directory), Ok)?;
        let result = work(&connection);
        let mut readers = self.readers.lock();
        if readers.len() < IDLE_READERS {
            readers.push(connection);
        }
        result
    }

    /// Runs a query, and turns each of its rows into a value.
    fn select<T>(
        &self,
        query: &str,
        values: impl Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>, StoreError> {
        self.read(|connection| {
            Ok(connection.prepare_cached(query)?.query_map(values, read)?.collect::<Result<_, _>>()?)
        })
    }

    /// Runs a query, and turns its first row into a value, if it has a row.
    fn select_one<T>(
        &self,
        query: &str,
        values: impl Params,
        read: impl FnOnce(&Row) -> rusqlite::Result<T>,
    ) -> Result<Option<T>, StoreError> {
        self.read(|connection| Ok(connection.prepare_cached(query)?.query_row(values, read).optional()?))
    }

    /// Runs some work in one transaction on the writer's thread, and returns once the change is on the disk.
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

    /// Makes a change that is one statement.
    fn execute(
        &self,
        statement: &'static str,
        values: impl Params + Send + 'static,
    ) -> Result<(), StoreError> {
        self.change(move |transaction| {
            transaction.execute(statement, values)?;
            Ok(())
        })
    }
}
