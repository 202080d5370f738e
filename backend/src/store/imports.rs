//! Imports: storing a batch with no game twice, and the record of each, by which it can be undone.

use model::{Import, ImportList};
use rusqlite::{Connection, OptionalExtension, Params, params};

use super::new_row::NewRow;
use super::writer::{Pending, Urgency};
use super::{Store, StoreError};
use crate::players::{PlayerId, Visitor};

const MESSAGES_KEPT: usize = 20;
/// An import that found only duplicates has a row too, but nothing to undo until it is handed a game.
const HAS_GAMES: &str = "EXISTS (SELECT 1 FROM games WHERE import = imports.id)";
/// Finds a game in one player's library. The `+` makes SQLite search by fingerprint, and not by player.
const FIND_COPY: &str =
    "SELECT id FROM games WHERE (fingerprint = ?1 OR first_fingerprint = ?1) AND +player = ?2";

/// The player who makes an import, and their choices for it.
#[derive(Clone)]
pub struct ImportOptions {
    pub importer: Visitor,
    pub is_command: bool,
    pub keeps_duplicates: bool,
}

fn write_report(connection: &Connection, report: &Import) -> Result<(), StoreError> {
    let messages = report.messages.iter().take(MESSAGES_KEPT).cloned().collect();
    let json = serde_json::to_string(&Import { messages, ..report.clone() }).expect("a report is plain data");
    connection.prepare_cached("UPDATE imports SET report = ? WHERE id = ?")?.execute([&json, &report.id])?;
    Ok(())
}

impl Store {
    /// Stores the rows that are new and the report that counts them, together. The answer says which rows
    /// were new.
    pub fn save_imported(
        &self,
        rows: Vec<NewRow>,
        mut report: Import,
        options: ImportOptions,
    ) -> Pending<Vec<bool>> {
        self.writer.start(Urgency::Bulk, move |connection| {
            let transaction = connection.transaction()?;
            let mut were_new = Vec::new();
            let mut copies = transaction.prepare_cached(FIND_COPY)?;
            let mut note_duplicate = transaction.prepare_cached(
                "INSERT OR IGNORE INTO duplicates SELECT id, ?2 FROM games WHERE id = ?1 AND import != ?2",
            )?;
            for row in rows {
                let copy: Option<String> = if options.keeps_duplicates {
                    None
                } else {
                    copies.query_row((row.fingerprint, &row.player), |row| row.get(0)).optional()?
                };
                were_new.push(copy.is_none());
                if let Some(copy) = copy {
                    note_duplicate.execute([&copy, &report.id])?;
                    report.skipped += 1;
                } else {
                    row.write(&transaction)?;
                    report.first.get_or_insert(row.id);
                    report.stored += 1;
                }
            }
            drop((copies, note_duplicate));
            transaction.execute(
                "INSERT OR IGNORE INTO imports VALUES (?, ?, ?, '')",
                params![report.id, options.importer.player, options.is_command],
            )?;
            write_report(&transaction, &report)?;
            transaction.commit()?;
            Ok(were_new)
        })
    }

    pub fn has_copy(&self, row: &NewRow) -> Result<bool, StoreError> {
        self.read(|connection| {
            Ok(connection.prepare_cached(FIND_COPY)?.exists((row.fingerprint, &row.player))?)
        })
    }

    pub fn save_report(&self, report: Import) -> Result<(), StoreError> {
        self.change(move |transaction| write_report(transaction, &report))
    }

    /// Returns some reports. `source` is the query from its `FROM` on. A damaged report is left out.
    fn reports(&self, source: &str, values: impl Params) -> Result<Vec<Import>, StoreError> {
        let texts: Vec<String> =
            self.select(&format!("SELECT report FROM {source}"), values, |row| row.get(0))?;
        Ok(texts.iter().filter_map(|json| serde_json::from_str(json).ok()).collect())
    }

    /// The report of one of the visitor's imports. The owner may see any.
    pub fn import_report(&self, visitor: &Visitor, id: &str) -> Result<Option<Import>, StoreError> {
        let source = "imports WHERE id = ? AND (player = ? OR ?)";
        Ok(self.reports(source, (id, &visitor.player, visitor.is_owner()))?.pop())
    }

    /// One page of a player's imports that have games here, the latest first.
    pub fn imports(&self, player: &PlayerId, offset: usize) -> Result<ImportList, StoreError> {
        let source = format!("imports WHERE player = ? AND {HAS_GAMES} ORDER BY rowid DESC LIMIT ? OFFSET ?");
        let offset = i64::try_from(offset).unwrap_or(i64::MAX);
        let mut imports = self.reports(&source, (player, ImportList::PAGE + 1, offset))?;
        let has_more = imports.len() > ImportList::PAGE;
        imports.truncate(ImportList::PAGE);
        Ok(ImportList { imports, has_more })
    }

    /// The imports that have not ended, leaving out any that a command may be at work on.
    pub fn unfinished_imports(&self) -> Result<Vec<Import>, StoreError> {
        let source = "imports INDEXED BY unfinished_imports
                      WHERE iif(json_valid(report), NOT report ->> 'is_done', 0) AND NOT (? AND is_command)";
        self.reports(source, [super::Lock::is_importing(&self.directory)])
    }
}
