//! Imports: storing a batch with no game twice, and the record of each, by which it can be undone.

use model::Import;
use rusqlite::{Connection, ToSql, params};

use super::new_row::NewRow;
use super::writer::{Pending, Urgency};
use super::{Store, StoreError};
use crate::players::{PlayerId, Visitor};

const MESSAGES_KEPT: usize = 20;
const IMPORTS_LISTED: usize = 10;
/// Finds a game in one player's library. The `+` makes SQLite search by fingerprint, and not by player.
const FIND_COPY: &str =
    "SELECT 1 FROM games WHERE (fingerprint = ?1 OR first_fingerprint = ?1) AND +player = ?2";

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
            for row in rows {
                let is_new = options.keeps_duplicates || !copies.exists((row.fingerprint, &row.player))?;
                if is_new {
                    row.write(&transaction)?;
                    report.first.get_or_insert(row.id);
                    report.stored += 1;
                } else {
                    report.skipped += 1;
                }
                were_new.push(is_new);
            }
            drop(copies);
            if report.stored > 0 {
                transaction.execute(
                    "INSERT OR IGNORE INTO imports VALUES (?, ?, ?, '')",
                    params![report.id, options.importer.player, options.is_command],
                )?;
                write_report(&transaction, &report)?;
            }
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

    /// Returns the latest reports. `source` is the query's `FROM` and `WHERE`. A damaged report is left out.
    fn reports(&self, source: &str, value: impl ToSql) -> Result<Vec<Import>, StoreError> {
        let query = format!("SELECT report FROM {source} ORDER BY rowid DESC LIMIT {IMPORTS_LISTED}");
        let texts: Vec<String> = self.select(&query, [value], |row| row.get("report"))?;
        Ok(texts.iter().filter_map(|json| serde_json::from_str(json).ok()).collect())
    }

    pub fn import_report(&self, id: &str) -> Result<Option<Import>, StoreError> {
        Ok(self.reports("imports WHERE id = ?", id)?.pop())
    }

    pub fn latest_imports(&self, player: &PlayerId) -> Result<Vec<Import>, StoreError> {
        self.reports("imports WHERE player = ?", player)
    }

    /// The imports that have not ended, leaving out any that a command may be at work on.
    pub fn unfinished_imports(&self) -> Result<Vec<Import>, StoreError> {
        let source = "imports INDEXED BY unfinished_imports
                      WHERE iif(json_valid(report), NOT report ->> 'is_done', 0) AND NOT (? AND is_command)";
        self.reports(source, super::Lock::is_importing(&self.directory))
    }
}
