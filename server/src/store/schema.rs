//! The database's format, and bringing an older one up to date.

use rusqlite::{Connection, TransactionBehavior};

use super::StoreError;

/// The format version is the number of these that a database has had. Released ones never change.
const MIGRATIONS: &[&str] = &[include_str!("migrations/001_games.sql")];

pub fn migrate(connection: &mut Connection) -> Result<(), StoreError> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let version: usize = transaction.pragma_query_value(None, "user_version", |row| row.get(0))?;
    let missing =
        MIGRATIONS.get(version..).ok_or(StoreError::Newer { found: version, known: MIGRATIONS.len() })?;
    for migration in missing {
        transaction.execute_batch(migration)?;
    }
    if !missing.is_empty() {
        transaction.pragma_update(None, "user_version", MIGRATIONS.len())?;
    }
    Ok(transaction.commit()?)
}
