//! Locks on a data directory. The system releases a lock when its process ends, even by a crash.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::Write;
use std::path::Path;

use super::StoreError;

/// A server holds this file's lock, and writes its address in the file.
const SERVER: &str = "server.lock";
/// All running imports share this file's lock.
const IMPORT: &str = "import.lock";

pub struct Lock(Vec<File>);

fn open(directory: &Path, name: &str) -> Result<File, StoreError> {
    fs::create_dir_all(directory)?;
    Ok(OpenOptions::new().append(true).create(true).open(directory.join(name))?)
}

fn take(directory: &Path, name: &str) -> Result<File, StoreError> {
    let file = open(directory, name)?;
    match file.try_lock() {
        Ok(()) => {
            file.set_len(0)?;
            Ok(file)
        }
        Err(TryLockError::Error(error)) => Err(error.into()),
        Err(TryLockError::WouldBlock) => {
            Err(StoreError::InUse(fs::read_to_string(directory.join(name)).unwrap_or_default()))
        }
    }
}

impl Lock {
    /// Refuses a second server, since two would each keep their own clocks for one game.
    pub fn for_server(directory: &Path) -> Result<Lock, StoreError> {
        Ok(Lock(vec![take(directory, SERVER)?]))
    }

    /// Takes the lock for an import, which waits only for a restore.
    pub fn for_import(directory: &Path) -> Result<Lock, StoreError> {
        let file = open(directory, IMPORT)?;
        file.lock_shared()?;
        Ok(Lock(vec![file]))
    }

    pub fn is_importing(directory: &Path) -> bool {
        matches!(take(directory, IMPORT), Err(StoreError::InUse(_)))
    }

    pub fn for_restore(directory: &Path) -> Result<Lock, StoreError> {
        Ok(Lock(vec![take(directory, SERVER)?, take(directory, IMPORT)?]))
    }

    /// Tells whoever is refused where this server is. On a full disk they are only refused.
    pub fn announce(&mut self, origin: &str) {
        _ = self.0[0].write_all(format!(", at {origin} (process {})", std::process::id()).as_bytes());
    }
}
