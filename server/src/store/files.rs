//! The database's files, and the two ways of opening them.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags, TransactionBehavior};
use url::Url;

use super::{IntegrityCheck, StoreError, backup, positions, schema};

pub const DATABASE: &str = "hoplite.db";
/// How long a write waits for another process, such as `hoplite import`.
const PATIENCE: Duration = Duration::from_secs(10);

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

/// Whether a backup has been copied in by hand, beside the log of the database that it replaced. SQLite
/// would apply that log, and ruin it. A backup's header says that it keeps no log.
fn has_foreign_log(database: &Path) -> bool {
    const KEEPS_NO_LOG: u8 = 1;
    let mut header = [0; 19];
    log_of(database).metadata().is_ok_and(|log| log.len() > 0)
        && File::open(database).and_then(|mut file| file.read_exact(&mut header)).is_ok()
        && header[18] == KEEPS_NO_LOG
}

pub fn check_every_page(connection: &Connection) -> Result<(), StoreError> {
    match connection.query_row("PRAGMA quick_check(1)", [], |row| row.get::<_, String>(0))? {
        verdict if verdict == "ok" => Ok(()),
        verdict => Err(StoreError::Corrupt(verdict.lines().last().unwrap_or_default().into())),
    }
}

/// Creates and migrates the database as needed.
pub fn open_to_write(database: &Path, check: IntegrityCheck) -> Result<Connection, StoreError> {
    if has_foreign_log(database) {
        fs::rename(log_of(database), spare_name(database, "old-log"))?;
    }
    let mut connection = Connection::open(database)?;
    connection.busy_timeout(PATIENCE)?;
    connection.set_transaction_behavior(TransactionBehavior::Immediate);
    // Closing would merge a leftover log into a database that is refused.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, log_of(database).exists())?;
    if check == IntegrityCheck::EveryPage {
        // SQLite opens a protected file for reading, and would complain only at the first move.
        if connection.is_readonly(rusqlite::MAIN_DB)? {
            return Err(StoreError::Unwritable(format!("{DATABASE} is read-only")));
        }
        check_every_page(&connection)?;
    }
    match schema::version(&connection)? {
        // This lets a deletion give room back to the disk. It can be chosen only now.
        0 => connection.pragma_update(None, "auto_vacuum", "INCREMENTAL")?,
        older if older < schema::latest() => {
            backup::write(&connection, &spare_name(database, &format!("format-{older}")))?;
        }
        _ => {}
    }
    schema::migrate(&mut connection)?;
    positions::check_fingerprint(&mut connection)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
    // With these, a change is on the disk when its transaction ends, at the cost of one sync.
    connection.pragma_update(None, "journal_mode", "WAL")?;
    connection.pragma_update(None, "synchronous", "FULL")?;
    connection.pragma_update(None, "foreign_keys", true)?;
    // A move may have to wait while the log is merged, so that is done little and often.
    connection.pragma_update(None, "wal_autocheckpoint", 250)?;
    connection.pragma_update(None, "journal_size_limit", 2 << 20)?;
    // The log's index is made at the first read, and a full disk should be known of now.
    schema::version(&connection).map(|_| connection)
}

/// Needs no room on the disk, and no permission to write.
pub fn open_to_read(database: &Path) -> Result<Connection, StoreError> {
    let url = Url::from_file_path(std::path::absolute(database)?).expect("the path is absolute");
    let open = |options: &str, pragmas: &str| {
        let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
        let connection = Connection::open_with_flags(format!("{url}?{options}"), flags)?;
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
        connection.execute_batch(pragmas)?;
        schema::version(&connection).map(|_| connection)
    };
    let without_log = || open("immutable=1", "");
    if has_foreign_log(database) {
        return without_log();
    }
    // Readers share the log's index in a file. If it cannot be made, then no other program has the
    // database open, and the index can be kept in memory.
    open("", "").or_else(|_| {
        if log_of(database).exists() {
            open("vfs=unix-none", "PRAGMA locking_mode = EXCLUSIVE")
        } else {
            without_log()
        }
    })
}

/// Merges the whole log into the database's own file, and empties it.
pub fn checkpoint(connection: &Connection) -> Result<(), StoreError> {
    let counts = |row: &rusqlite::Row| Ok((row.get::<_, i64>(1)?, row.get::<_, i64>(2)?));
    match connection.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], counts)? {
        (pages @ 0.., merged) if merged == pages => Ok(()),
        _ => Err(StoreError::Other("another program has the database open".into())),
    }
}
