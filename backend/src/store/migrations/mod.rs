//! The database's format, and bringing an older one up to date.
//!
//! A migration is a file of SQL, and sometimes a function for what SQL cannot do. Such a function sees the
//! tables as they were in its own format, so it reads them with queries of its own.

mod backfill;
mod old_reviews;

use rusqlite::Connection;
use rusqlite_migration::{Error, M, Migrations};

use super::error::StoreError;

/// The format version is the number of these steps that a database has had. A released step never changes.
fn steps() -> Vec<M<'static>> {
    vec![
        M::up(include_str!("001_games.sql")),
        M::up_with_hook(include_str!("002_friends_clocks_library.sql"), backfill::keywords),
        M::up(include_str!("003_reviews_puzzles.sql")),
        M::up(include_str!("004_offers_watching.sql")),
        M::up_with_hook(include_str!("005_imports_sorting.sql"), backfill::search_columns),
        M::up(include_str!("006_position_index.sql")),
        M::up(include_str!("007_notes_training.sql")),
        M::up_with_hook(include_str!("008_players.sql"), backfill::results),
        M::up_with_hook(include_str!("009_player_ids.sql"), |transaction| {
            backfill::guest_fingerprints(transaction)?;
            old_reviews::convert(transaction)
        }),
        M::up_with_hook(include_str!("010_one_player_one_count.sql"), |transaction| {
            backfill::unread_dates(transaction)?;
            backfill::checkers_texts(transaction)
        }),
        M::up(include_str!("011_matched_opponent.sql")),
        M::up(include_str!("012_club.sql")),
        M::up(include_str!("013_studies.sql")),
    ]
}

pub fn latest() -> usize {
    steps().len()
}

/// A database's format, which is 0 for an empty one. A database from a newer release is refused.
pub fn version(connection: &Connection) -> Result<usize, StoreError> {
    let found = connection.pragma_query_value(None, "user_version", |row| row.get(0))?;
    let known = latest();
    if found > known { Err(StoreError::Newer { found, known }) } else { Ok(found) }
}

pub fn migrate(connection: &mut Connection) -> Result<(), StoreError> {
    match Migrations::new(steps()).to_latest(connection) {
        // Another process that started at the same moment may have got there first.
        Err(_) if version(connection)? == latest() => Ok(()),
        Err(Error::RusqliteError { err, .. }) => Err(err.into()),
        result => result.map_err(|error| StoreError::Other(error.to_string())),
    }
}
