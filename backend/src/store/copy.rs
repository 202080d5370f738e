//! Copies of the database. Each is written in a temporary folder and synced, so it appears whole or not at all.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use rusqlite::Connection;
use rusqlite::types::{ToSqlOutput, ValueRef};
use tempfile::{TempDir, TempPath};

use super::error::StoreError;

const PREFIX: &str = ".hoplite-copy-";
const LOCK: &str = "lock";

/// A copy that has no name yet. Dropping it deletes it. If the process is killed, the system releases the
/// copy's lock, and [`remove_abandoned`] deletes it later.
pub struct TemporaryCopy {
    folder: TempDir,
    _lock: File,
}

impl TemporaryCopy {
    fn empty(parent: &Path) -> Result<TemporaryCopy, StoreError> {
        remove_abandoned(parent);
        let folder = TempDir::with_prefix_in(PREFIX, parent)?;
        let mut lock = File::create(folder.path().join(LOCK))?;
        lock.lock()?;
        lock.write_all(b"in use")?;
        Ok(TemporaryCopy { folder, _lock: lock })
    }

    /// Copies a database as it is at one moment, log and all.
    pub fn of_database(source: &Connection, parent: &Path) -> Result<TemporaryCopy, StoreError> {
        let copy = TemporaryCopy::empty(parent)?;
        // An empty file from `tempfile` makes the copy readable by this user alone.
        tempfile::NamedTempFile::new_in(copy.folder.path())?
            .persist(copy.path())
            .map_err(std::io::Error::from)?;
        let path = copy.path();
        source.execute(
            "VACUUM INTO ?",
            [ToSqlOutput::Borrowed(ValueRef::Text(path.as_os_str().as_encoded_bytes()))],
        )?;
        File::open(path)?.sync_all()?;
        Ok(copy)
    }

    /// Copies a file byte for byte.
    pub fn of_file(source: &Path, parent: &Path) -> Result<TemporaryCopy, StoreError> {
        let copy = TemporaryCopy::empty(parent)?;
        fs::copy(source, copy.path())?;
        File::open(copy.path())?.sync_all()?;
        Ok(copy)
    }

    pub fn path(&self) -> PathBuf {
        self.folder.path().join("copy")
    }

    /// Gives the copy its name, in place of any file that has that name.
    pub fn replace(self, target: &Path) -> Result<(), StoreError> {
        fs::rename(self.path(), target)?;
        self.sync_parent()
    }

    /// Gives the copy its name, unless a file has that name.
    pub fn keep_as(self, target: &Path) -> Result<(), StoreError> {
        TempPath::try_from_path(self.path())?.persist_noclobber(target).map_err(std::io::Error::from)?;
        self.sync_parent()
    }

    fn sync_parent(&self) -> Result<(), StoreError> {
        Ok(File::open(self.folder.path().join(".."))?.sync_all()?)
    }
}

/// Deletes the temporary copies in a folder whose processes have been killed.
pub fn remove_abandoned(parent: &Path) {
    let entries = fs::read_dir(parent).into_iter().flatten().flatten();
    for entry in entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(PREFIX)) {
        // A lock file is empty only until its maker has locked it.
        let is_free =
            |lock: File| lock.metadata().is_ok_and(|file| file.len() > 0) && lock.try_lock().is_ok();
        if File::open(entry.path().join(LOCK)).is_ok_and(is_free) {
            _ = fs::remove_dir_all(entry.path());
        } else {
            // Format 8 left its copies as plain files.
            _ = fs::remove_file(entry.path());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_abandoned_copy_is_deleted_and_one_in_use_is_not() {
        let parent = tempfile::tempdir().unwrap();
        let source = Connection::open_in_memory().unwrap();
        let in_use = TemporaryCopy::of_database(&source, parent.path()).unwrap();
        let TemporaryCopy { folder, _lock: lock } =
            TemporaryCopy::of_database(&source, parent.path()).unwrap();
        let abandoned = folder.keep();
        drop(lock);
        remove_abandoned(parent.path());
        assert!(in_use.path().exists() && !abandoned.exists());
    }
}
