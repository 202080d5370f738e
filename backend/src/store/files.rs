//! The database's files: their names, and checking them.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use rusqlite::Connection;

use super::error::StoreError;

pub const DATABASE: &str = "hoplite.db";

pub fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// The write-ahead log, which has the changes that are not yet in the database's own file.
pub fn log_of(database: &Path) -> PathBuf {
    with_suffix(database, "-wal")
}

/// A name beside the database that is not taken, such as `hoplite.db.format-3` or `hoplite.db.format-3.2`.
pub fn spare_name(database: &Path, label: &str) -> PathBuf {
    let numbered = (2..).map(|number: u64| format!(".{label}.{number}"));
    let mut names = [format!(".{label}")].into_iter().chain(numbered).map(|own| with_suffix(database, &own));
    names.find(|name| !name.exists()).expect("the numbers do not end")
}

/// Whether a backup has been put beside the log of the database that it replaced. SQLite
/// would apply that log, and corrupt the backup. A backup's header says that it keeps no log.
pub fn has_foreign_log(database: &Path) -> bool {
    const KEEPS_NO_LOG: u8 = 1;
    let mut header = [0; 19];
    log_of(database).metadata().is_ok_and(|log| log.len() > 0)
        && File::open(database).and_then(|mut file| file.read_exact(&mut header)).is_ok()
        && header[18] == KEEPS_NO_LOG
}

pub fn check_every_page(connection: &Connection) -> Result<(), StoreError> {
    match connection.query_row("PRAGMA quick_check(1)", [], |row| row.get::<_, String>(0))? {
        answer if answer == "ok" => Ok(()),
        answer => Err(StoreError::Corrupt(answer.lines().last().unwrap_or_default().into())),
    }
}

/// Merges the whole log into the database's own file, and empties it.
pub fn checkpoint(connection: &Connection) -> Result<(), StoreError> {
    let is_whole = connection.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| {
        let pages: i64 = row.get("log")?;
        Ok(pages >= 0 && row.get::<_, i64>("checkpointed")? == pages)
    })?;
    if is_whole { Ok(()) } else { Err(StoreError::Other("another program has the database open".into())) }
}
