//! Copies of the database. Each is written under a temporary name and synced, so it is whole or absent.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use rusqlite::{Connection, OpenFlags};

use super::files::{self, DATABASE, temporary_copy};
use super::lock::Lock;
use super::{Store, StoreError, migrations};

impl Store {
    pub fn back_up(&self, target: &Path) -> Result<(), StoreError> {
        self.read(|connection| files::copy_database(connection, target))
    }

    /// Makes a backup in a file that has no name, to be read once.
    pub fn temporary_backup(&self) -> Result<File, StoreError> {
        self.read(|connection| Ok(temporary_copy(connection, &self.directory)?.reopen()?))
    }
}

/// A backup that has been found whole.
pub struct Backup(Connection);

impl Backup {
    pub fn open(path: &Path) -> Result<Backup, String> {
        File::open(path).map_err(|error| error.to_string())?;
        let opened =
            Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY).map_err(StoreError::from);
        let checked = opened.and_then(|connection| {
            files::check_every_page(&connection)?;
            let has_games =
                migrations::version(&connection)? > 0 && connection.table_exists(None, "games")?;
            Ok(has_games.then_some(Backup(connection)))
        });
        match checked {
            Ok(backup) => backup.ok_or_else(|| "it is not a Hoplite database".into()),
            Err(StoreError::Corrupt(cause)) => Err(format!("it is damaged, or is not a database ({cause})")),
            Err(error) => Err(error.to_string()),
        }
    }

    /// Makes this the database in a directory. Returns where the one that it replaces has been kept.
    pub fn restore(self, directory: &Path) -> Result<Option<std::path::PathBuf>, StoreError> {
        let _lock = Lock::for_restore(directory)?;
        let database = directory.join(DATABASE);
        let copy = temporary_copy(&self.0, directory)?;
        drop(self);
        // The old database may be damaged, so it is kept as it is. At every step it is whole under one name.
        let kept = database.exists().then(|| files::spare_name(&database, "before-restore"));
        let log = files::log_of(&database);
        if let Some(kept) = &kept {
            fs::hard_link(&database, kept).or_else(|_| fs::copy(&database, kept).map(drop))?;
            if log.exists() {
                fs::rename(&log, files::log_of(kept))?;
            }
        }
        for leftover in ["-wal", "-shm", "-journal"].map(|suffix| files::with_suffix(&database, suffix)) {
            if leftover.exists() {
                fs::remove_file(leftover)?;
            }
        }
        copy.persist(&database).map_err(io::Error::from)?;
        File::open(directory)?.sync_all()?;
        Ok(kept)
    }
}
