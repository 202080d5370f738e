//! The database's format, and bringing an older one up to date.

use rusqlite::{Connection, TransactionBehavior};

use super::{StoreError, row};

/// The format version is the number of these that a database has had. Released ones never change.
const MIGRATIONS: &[&str] = &[
    include_str!("migrations/001_games.sql"),
    include_str!("migrations/002_friends_clocks_library.sql"),
    include_str!("migrations/003_reviews_puzzles.sql"),
];

pub fn migrate(connection: &mut Connection) -> Result<(), StoreError> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let version: usize = transaction.pragma_query_value(None, "user_version", |row| row.get(0))?;
    let missing =
        MIGRATIONS.get(version..).ok_or(StoreError::Newer { found: version, known: MIGRATIONS.len() })?;
    for migration in missing {
        transaction.execute_batch(migration)?;
    }
    if !missing.is_empty() {
        fill_keywords(&transaction)?;
        transaction.pragma_update(None, "user_version", MIGRATIONS.len())?;
    }
    Ok(transaction.commit()?)
}

/// SQL alone cannot do this, since it does not know the levels' names.
fn fill_keywords(connection: &Connection) -> rusqlite::Result<()> {
    let mut unindexed = connection.prepare(&format!("{} WHERE keywords IS NULL", row::SELECT))?;
    let rows: Vec<_> = unindexed.query_map([], row::Stored::read)?.collect::<Result<_, _>>()?;
    for record in rows.iter().filter_map(|stored| stored.record().ok()) {
        connection.execute("UPDATE games SET keywords = ? WHERE id = ?", [record.keywords(), record.id])?;
    }
    Ok(())
}
