//! Storing the games of a PGN text, a batch at a time. One batch is read while the last is written.

use std::collections::HashSet;
use std::{io, mem};

use arbiter::pgn::{Document, Entry, Score};
use model::{GameId, Import, Sides};
use parking_lot::Mutex;

use super::notes;
use crate::players::{ID_LENGTH, random_text};
use crate::quota::{self, Quota};
use crate::record::{Kind, Record, search, text};
use crate::store::{ImportOptions, NewRow, Pending, Store, StoreError};

/// A batch costs one sync, and a move may have to wait for a batch. Commands seldom run during play, so
/// theirs are large.
const SERVER_BATCH_GAMES: usize = 16;
const COMMAND_BATCH_GAMES: usize = 1_024;
const BATCH_BYTES: u64 = 2 << 20;
/// The ids of a batch begin alike, so that they lie together in the store's indexes.
const SHARED_ID_LENGTH: usize = 3;

pub struct ImportedGame {
    pub id: GameId,
    pub names: Sides<String>,
    pub score: Score,
    pub final_fen: String,
    cost: u64,
}

pub enum Event<'a> {
    /// These games are now on the disk.
    Stored(&'a [ImportedGame]),
    /// Why a game was refused, or something else that the user should know.
    Message(&'a str),
}

#[derive(Default)]
struct Batch {
    id_start: String,
    rows: Vec<NewRow>,
    games: Vec<ImportedGame>,
    bytes: u64,
}

/// One import, of one text or several.
pub struct Importer<'a> {
    store: &'a Store,
    options: ImportOptions,
    report: &'a Mutex<Import>,
    quota: Quota,
    batch: Batch,
    writing: Option<(Pending<Vec<bool>>, Vec<ImportedGame>)>,
    /// The fingerprints of the texts that exist only as downloads. They are worked out once a file looks like
    /// our export.
    own_texts: Option<HashSet<i64>>,
}

impl<'a> Importer<'a> {
    pub fn new(
        store: &'a Store,
        options: ImportOptions,
        report: &'a Mutex<Import>,
    ) -> Result<Importer<'a>, StoreError> {
        let quota = Quota::of(store, &options.importer)?;
        Ok(Importer {
            store,
            options,
            report,
            quota,
            batch: Batch::default(),
            writing: None,
            own_texts: None,
        })
    }

    /// Stores every good game of a text that is new, and reports each bad one. It stops early only at a
    /// guest's quota, or if the store fails. `member` is the text's name in a zip.
    pub fn read(
        &mut self,
        member: Option<&str>,
        entries: io::Result<impl Iterator<Item = Entry>>,
        on_event: &mut dyn FnMut(Event),
    ) -> Result<(), StoreError> {
        let place = member.map(|name| format!("{}: ", text::label(name))).unwrap_or_default();
        let entries = match entries {
            Ok(entries) => entries,
            Err(error) => {
                self.tell(format!("{place}cannot be read: {error}"), true, on_event);
                return Ok(());
            }
        };
        let mut games = 0_u64;
        for entry in entries {
            if matches!(entry, Entry::Game(_)) {
                games += 1;
            }
            let (message, is_refusal) = match entry {
                Entry::Game(Ok(document)) => {
                    let Some(refusal) = self.add(*document, on_event)? else { continue };
                    self.tell(format!("{place}game {games} and those after it: {refusal}"), true, on_event);
                    break;
                }
                Entry::Game(Err(error)) => (format!("game {games}, {error}"), true),
                Entry::GameWarning(warning) => (format!("game {games}, {warning}"), false),
                Entry::TextWarning(warning) => (warning.to_string(), false),
            };
            self.tell(format!("{place}{message}"), is_refusal, on_event);
        }
        if games == 0 {
            self.tell(format!("{place}no game was found"), true, on_event);
        }
        self.write_batch(on_event)?;
        self.finish_writing(on_event)
    }

    fn tell(&self, message: String, is_refusal: bool, on_event: &mut dyn FnMut(Event)) {
        let mut report = self.report.lock();
        // To the reader, a cancelled file seems to break off.
        if report.is_cancelled {
            return;
        }
        if is_refusal {
            report.refused += 1;
        }
        if report.messages.len() < Import::MAX_MESSAGES {
            report.messages.push(message.clone());
        }
        drop(report);
        on_event(Event::Message(&message));
    }

    /// Marks the import's stored report as done.
    pub fn finish(self) -> Result<(), StoreError> {
        let report = Import { is_done: true, ..self.report.lock().clone() };
        if report.stored + report.skipped > 0 { self.store.save_report(report) } else { Ok(()) }
    }

    /// Adds a game to the batch. Returns the reason for refusing the game if the quota has no room for it.
    fn add(
        &mut self,
        document: Document,
        on_event: &mut dyn FnMut(Event),
    ) -> Result<Option<String>, StoreError> {
        if self.batch.rows.is_empty() {
            self.batch.id_start = random_text(SHARED_ID_LENGTH);
        }
        let may_be_ours =
            ["Site", notes::ANNOTATOR].into_iter().any(|tag| document.tags.get(tag) == Some(text::SITE))
                && !self.options.keeps_duplicates;
        let import = Some(self.report.lock().id.clone());
        let record = Record {
            id: (self.batch.id_start.clone() + &random_text(ID_LENGTH - SHARED_ID_LENGTH)).into(),
            ..text::record(document, self.options.importer.player.clone(), |transcript| Kind::Imported {
                transcript,
                import,
            })
        };
        let row = NewRow::of(&record);
        let cost = quota::cost(&record);
        if may_be_ours && self.came_from_here(&row)? {
            self.report.lock().skipped += 1;
            return Ok(None);
        }
        if !self.quota.has_room(cost) {
            // Some games that were counted may turn out to be duplicates, which gives their room back.
            self.write_batch(on_event)?;
            self.finish_writing(on_event)?;
            if !self.options.keeps_duplicates && self.store.has_copy(&row)? {
                self.report.lock().skipped += 1;
                return Ok(None);
            }
        }
        if let Err(refusal) = self.quota.spend(cost) {
            return Ok(Some(refusal.message));
        }
        let names = Sides::from_fn(|color| record.title(color));
        let final_fen = record.game.now().frame().fen;
        self.batch.games.push(ImportedGame { score: record.score(), id: record.id, names, final_fen, cost });
        self.batch.rows.push(row);
        self.batch.bytes += cost;
        let most = if self.options.is_command { COMMAND_BATCH_GAMES } else { SERVER_BATCH_GAMES };
        if self.batch.rows.len() >= most || self.batch.bytes >= BATCH_BYTES {
            self.write_batch(on_event)?;
        }
        Ok(None)
    }

    fn came_from_here(&mut self, row: &NewRow) -> Result<bool, StoreError> {
        if self.own_texts.is_none() {
            let importer = &self.options.importer;
            let records = self
                .store
                .played_or_reviewed(importer)?
                .into_iter()
                .filter_map(|id| self.store.load(&id).ok()?);
            let texts = records.flat_map(|record| {
                let with_notes = notes::pgn(self.store, &record, importer).ok();
                [
                    Some(record.to_pgn()),
                    with_notes,
                    notes::pgn_with_review(self.store, &record, importer).ok(),
                ]
            });
            self.own_texts = Some(texts.flatten().map(|text| search::fingerprint(&text)).collect());
        }
        let Some(fingerprint) = row.fingerprint else { return Ok(false) };
        Ok(self.own_texts.as_ref().is_some_and(|texts| texts.contains(&fingerprint)))
    }

    fn write_batch(&mut self, on_event: &mut dyn FnMut(Event)) -> Result<(), StoreError> {
        self.finish_writing(on_event)?;
        let Batch { rows, games, .. } = mem::take(&mut self.batch);
        if !rows.is_empty() {
            let report = self.report.lock().clone();
            self.writing = Some((self.store.save_imported(rows, report, self.options.clone()), games));
        }
        Ok(())
    }

    fn finish_writing(&mut self, on_event: &mut dyn FnMut(Event)) -> Result<(), StoreError> {
        let Some((pending, mut games)) = self.writing.take() else { return Ok(()) };
        let mut were_new = pending.wait()?.into_iter();
        let copies = Vec::from_iter(games.extract_if(.., |_| were_new.next() == Some(false)));
        for copy in &copies {
            self.quota.refund(copy.cost);
        }
        let mut report = self.report.lock();
        report.stored += games.len() as u64;
        report.skipped += copies.len() as u64;
        report.first = report.first.take().or_else(|| Some(games.first()?.id.clone()));
        drop(report);
        on_event(Event::Stored(&games));
        Ok(())
    }
}
