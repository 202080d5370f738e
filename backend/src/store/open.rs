//! Connecting to the database.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, OpenFlags, TransactionBehavior};

use super::copy::TemporaryCopy;
use super::error::StoreError;
use super::files::{self, DATABASE};
use super::{migrations, search};

/// How long a write waits for another process, such as `hoplite import`.
const BUSY_TIMEOUT: Duration = Duration::from_secs(10);
/// Enough for the queries of several pages, since preparing a query often takes longer than running it.
const CACHED_STATEMENTS: usize = 96;

#[derive(Clone, Copy, PartialEq)]
pub enum OpenedBy {
    /// The server holds the directory's lock, and checks every page before it trusts the database.
    Server,
    /// A command may run beside a server. It skips the check, so that `hoplite export` can save what is
    /// whole in a damaged database.
    Command,
}

/// Opens the connection that writes, creating and migrating the database as needed.
pub fn connect(directory: &Path, opened_by: OpenedBy) -> Result<Connection, StoreError> {
    let database = &directory.join(DATABASE);
    if files::has_foreign_log(database) {
        fs::rename(files::log_of(database), files::spare_name(database, "old-log"))?;
    }
    let mut connection = Connection::open(database)?;
    connection.busy_timeout(BUSY_TIMEOUT)?;
    // On macOS, a plain sync leaves the data in the drive's cache. Other systems ignore this.
    connection.pragma_update(None, "fullfsync", true)?;
    connection.set_transaction_behavior(TransactionBehavior::Immediate);
    // A log that is already there may belong to a damaged database, which closing must leave as it is.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, files::log_of(database).exists())?;
    if opened_by == OpenedBy::Server {
        // SQLite opens a protected file for reading, and would complain only at the first move.
        if connection.is_readonly(rusqlite::MAIN_DB)? {
            return Err(StoreError::Unwritable(format!("{DATABASE} is read-only")));
        }
        files::check_every_page(&connection)?;
    }
    match migrations::version(&connection)? {
        0 => {
            // This lets a deletion give room back to the disk. It can be chosen only for an empty database.
            connection.pragma_update(None, "auto_vacuum", "INCREMENTAL")?;
            migrations::migrate(&mut connection)?;
        }
        older if older < migrations::latest() => {
            if opened_by == OpenedBy::Command {
                files::check_every_page(&connection)?;
            }
            require_sole_use(&connection)?;
            let copy = copy_during_migration(database, older);
            TemporaryCopy::of_database(&connection, directory)?.replace(&copy)?;
            migrations::migrate(&mut connection).inspect_err(|_| _ = fs::remove_file(&copy))?;
        }
        _ => {}
    }
    for older in 1..migrations::latest() {
        // Nearly always there is no such file.
        _ = fs::rename(
            copy_during_migration(database, older),
            files::spare_name(database, &format!("format-{older}")),
        );
    }
    // With these two, a change is on the disk when its transaction ends, at the cost of one sync.
    connection.pragma_update(None, "journal_mode", "WAL")?;
    connection.pragma_update(None, "synchronous", "FULL")?;
    connection.pragma_update(None, "foreign_keys", true)?;
    // A move may have to wait while the log is merged, so that is done little and often.
    connection.pragma_update(None, "wal_autocheckpoint", 250)?;
    connection.pragma_update(None, "journal_size_limit", 2 << 20)?;
    // The first read makes the log's index. Doing that now reports a full disk at the start.
    migrations::version(&connection)?;
    if opened_by == OpenedBy::Server {
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
    }
    Ok(connection)
}

/// The name of a database's copy until its migration has ended. A migration that is tried again replaces this
/// copy, and so does not add another.
fn copy_during_migration(database: &Path, format: usize) -> PathBuf {
    files::with_suffix(database, &format!(".format-{format}.migrating"))
}

/// Fails if another program has the database open, since an older server could not read a migrated one.
/// SQLite gives up its write-ahead log only when one connection is left.
fn require_sole_use(connection: &Connection) -> Result<(), StoreError> {
    match connection.pragma_update(None, "journal_mode", "DELETE") {
        Err(error) if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) => {
            Err(StoreError::InUse(String::new()))
        }
        result => Ok(result?),
    }
}

/// Opens one more connection, for reading, to a database that [`connect`] has opened.
pub fn connect_reader(directory: &Path) -> Result<Connection, StoreError> {
    let connection = Connection::open_with_flags(directory.join(DATABASE), OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    connection.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);
    search::add_functions(&connection)?;
    Ok(connection)
}
