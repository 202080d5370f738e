//! Filling new columns and tables from the games that are already stored.

use arbiter::Game;
use arbiter::pgn::Document;
use engine::Color;
use model::{Sides, Snapshot, Variant};
use rusqlite::{OptionalExtension, Transaction, params};
use rusqlite_migration::HookResult;

use crate::record::{search, title};

/// For format 2. SQL alone cannot do this, since it does not know the levels' names.
pub fn keywords(transaction: &Transaction) -> HookResult {
    let mut select = transaction.prepare("SELECT id, white, black FROM games WHERE keywords IS NULL")?;
    let rows: Vec<(String, String, String)> =
        select.query_map([], |row| row.try_into())?.collect::<Result<_, _>>()?;
    for (id, white, black) in rows {
        let players = Sides { white, black };
        let titles =
            Sides::from_fn(|color: Color| title(color, None, serde_json::from_str(&players[color]).ok()));
        transaction.execute(
            "UPDATE games SET keywords = ? WHERE id = ?",
            [search::keywords(&titles, None, ""), id],
        )?;
    }
    Ok(())
}

/// For format 5. It reads one game at a time, since a library may be far larger than memory.
pub fn search_columns(transaction: &Transaction) -> HookResult {
    type Columns = (i64, Option<String>, String, String, Option<String>);
    let mut next = transaction.prepare(
        "SELECT games.rowid, keywords, date, moves, pgn FROM games LEFT JOIN documents USING (id)
         WHERE games.rowid > ? ORDER BY games.rowid LIMIT 1",
    )?;
    let mut update = transaction.prepare(
        "UPDATE games SET (keywords, played_on, fingerprint, length) = (?, ?, ?, ?) WHERE rowid = ?",
    )?;
    let mut last = 0;
    while let Some(columns) = next.query_row([last], |row| Columns::try_from(row)).optional()? {
        let (rowid, keywords, date, moves, pgn) = columns;
        let with_null_move =
            pgn.as_deref().filter(|text| text.contains("--")).and_then(|text| Document::parse(text).ok());
        update.execute(params![
            keywords.as_deref().map(search::fold),
            search::sortable_date(&date),
            pgn.as_deref().map(search::fingerprint),
            with_null_move.map_or(moves.split_whitespace().count(), |document| document.length()),
            rowid,
        ])?;
        last = rowid;
    }
    Ok(())
}

/// For format 8: the results of the finished games in which a person met a level from the usual start,
/// unaided.
pub fn results(transaction: &Transaction) -> HookResult {
    let mut insert = transaction.prepare(
        r#"INSERT OR IGNORE INTO results
        SELECT coalesce(creator, ''), id, variant, coalesce(white ->> 'level', black ->> 'level') AS level,
            iif(white = '"human"', 'white', 'black'), winner, strftime('%Y.%m.%d', updated_at, 'unixepoch', 'localtime')
        FROM games
        WHERE kind = 'engine' AND variant = ? AND start_fen = ? AND length >= ? AND aid IS NULL
            AND outcome NOT IN ('ongoing', 'aborted', 'unfinished') AND '"human"' IN (white, black)
            AND CASE WHEN json_valid(white) AND json_valid(black) THEN level NOT NULL END
        ORDER BY updated_at, rowid"#,
    )?;
    for variant in [Variant::Sacrifice, Variant::Chess, Variant::Checkers] {
        insert.execute(params![
            variant.name(),
            Game::new(variant).start_fen(),
            Snapshot::LEAST_RATED_PLIES
        ])?;
    }
    Ok(())
}

/// For format 9. Until then, a guest's fingerprints had the guest's key hashed into them.
pub fn guest_fingerprints(transaction: &Transaction) -> HookResult {
    const IS_A_GUESTS: &str = "player NOT IN (SELECT id FROM players WHERE role = 'owner')";
    let mut select = transaction
        .prepare(&format!("SELECT id, pgn FROM games JOIN documents USING (id) WHERE {IS_A_GUESTS}"))?;
    let fingerprints: Vec<(i64, String)> = select
        .query_map([], |row| Ok((search::fingerprint(row.get_ref(1)?.as_str()?), row.get(0)?)))?
        .collect::<Result<_, _>>()?;
    for values in fingerprints {
        transaction.execute("UPDATE games SET fingerprint = ? WHERE id = ?", values)?;
    }
    transaction.execute(&format!("UPDATE games SET first_fingerprint = NULL WHERE {IS_A_GUESTS}"), [])?;
    Ok(())
}

/// For format 10, which reads more spellings of a date.
pub fn unread_dates(transaction: &Transaction) -> HookResult {
    let mut select = transaction.prepare("SELECT rowid, date FROM games WHERE played_on = ''")?;
    let mut dates: Vec<(String, i64)> = select
        .query_map([], |row| Ok((search::sortable_date(row.get_ref(1)?.as_str()?), row.get(0)?)))?
        .collect::<Result<_, _>>()?;
    dates.retain(|(date, _)| !date.is_empty());
    for values in dates {
        transaction.execute("UPDATE games SET played_on = ? WHERE rowid = ?", values)?;
    }
    Ok(())
}

/// For format 10, in which PDN is written by the rules of PDN 3.0. A text that cannot be read stays as it is.
pub fn checkers_texts(transaction: &Transaction) -> HookResult {
    let mut next = transaction.prepare(
        "SELECT games.rowid, id, pgn FROM games JOIN documents USING (id)
         WHERE games.rowid > ? AND variant = 'checkers' ORDER BY games.rowid LIMIT 1",
    )?;
    let mut last = 0;
    while let Some((rowid, id, old)) =
        next.query_row([last], |row| <(i64, String, String)>::try_from(row)).optional()?
    {
        last = rowid;
        let Ok(new) = Document::parse(&old).map(|document| document.to_string()) else { continue };
        transaction.execute(
            "UPDATE games SET fingerprint = ? WHERE id = ?",
            params![search::fingerprint(&new), id],
        )?;
        transaction.execute("UPDATE documents SET pgn = ? WHERE id = ?", [new, id])?;
    }
    Ok(())
}
