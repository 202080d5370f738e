//! The database's format, and bringing an older one up to date.

use arbiter::pgn::Document;
use rusqlite::{Connection, OptionalExtension, Transaction, params};
use rusqlite_migration::{Error, HookResult, M, Migrations};

use super::results::NewResult;
use super::{StoreError, row};
use crate::access::Key;
use crate::record::search;

/// The format version is the number of these that a database has had. Released ones never change.
fn steps() -> Vec<M<'static>> {
    vec![
        M::up(include_str!("migrations/001_games.sql")),
        M::up_with_hook(include_str!("migrations/002_friends_clocks_library.sql"), fill_keywords),
        M::up(include_str!("migrations/003_reviews_puzzles.sql")),
        M::up(include_str!("migrations/004_offers_watching.sql")),
        M::up_with_hook(include_str!("migrations/005_imports_sorting.sql"), fill_search_columns),
        M::up(include_str!("migrations/006_position_index.sql")),
        M::up(include_str!("migrations/007_notes_training.sql")),
        M::up_with_hook(include_str!("migrations/008_players.sql"), fill_results),
    ]
}

pub fn latest() -> usize {
    steps().len()
}

/// A database's format, which is 0 for an empty one. One from a newer release is refused.
pub fn version(connection: &Connection) -> Result<usize, StoreError> {
    match (connection.pragma_query_value(None, "user_version", |row| row.get(0))?, latest()) {
        (found, known) if found > known => Err(StoreError::Newer { found, known }),
        (found, _) => Ok(found),
    }
}

pub fn migrate(connection: &mut Connection) -> Result<(), StoreError> {
    match Migrations::new(steps()).to_latest(connection) {
        // Another process that started at the same moment may have got there first.
        Err(_) if version(connection)? == latest() => Ok(()),
        Err(Error::RusqliteError { err, .. }) => Err(err.into()),
        result => result.map_err(|error| StoreError::Other(error.to_string())),
    }
}

/// SQL alone cannot do this, since it does not know the levels' names.
fn fill_keywords(connection: &Transaction) -> HookResult {
    let mut unindexed = connection.prepare(&format!("{} WHERE keywords IS NULL", row::SELECT))?;
    let rows: Vec<_> = unindexed.query_map([], row::Stored::read)?.collect::<Result<_, _>>()?;
    for record in rows.iter().filter_map(|stored| stored.record().ok()) {
        connection.execute("UPDATE games SET keywords = ? WHERE id = ?", [record.keywords(), record.id])?;
    }
    Ok(())
}

/// One game at a time, since a library may be far larger than memory.
fn fill_search_columns(connection: &Transaction) -> HookResult {
    type Facts = (i64, Option<String>, String, Option<String>, String, Option<String>);
    let mut next = connection.prepare(
        "SELECT games.rowid, keywords, date, creator, moves, pgn FROM games LEFT JOIN documents USING (id)
         WHERE games.rowid > ? ORDER BY games.rowid LIMIT 1",
    )?;
    let mut update = connection.prepare(
        "UPDATE games SET (keywords, played_on, fingerprint, length) = (?, ?, ?, ?) WHERE rowid = ?",
    )?;
    let mut last = 0;
    while let Some(facts) = next.query_row([last], |row| Facts::try_from(row)).optional()? {
        let (place, keywords, date, creator, moves, pgn) = facts;
        let with_null_move =
            pgn.as_deref().filter(|text| text.contains("--")).and_then(|text| Document::parse(text).ok());
        update.execute(params![
            keywords.as_deref().map(search::fold),
            row::played_on(&date),
            pgn.map(|text| search::fingerprint(&text, creator.map(Key).as_ref())),
            with_null_move.map_or(moves.split_whitespace().count(), |document| document.length()),
            place,
        ])?;
        last = place;
    }
    Ok(())
}

fn fill_results(connection: &Transaction) -> HookResult {
    let mut games =
        connection.prepare(&format!("{} WHERE kind = 'engine' ORDER BY updated_at, rowid", row::SELECT))?;
    for stored in games.query_map([], row::Stored::read)? {
        let result = stored?.record().ok().as_ref().and_then(NewResult::of);
        result.map(|result| result.write(connection)).transpose()?;
    }
    Ok(())
}
