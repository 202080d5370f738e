//! Imports from the browser. The file is received first, and then read in the background while the
//! page asks how far that has come.

use std::fs::File;
use std::io::{self, Read, Seek, Write};

use arbiter::pgn::{Lines, Reader};
use model::{ApiError, ErrorKind, Import};
use parking_lot::Mutex;
use tokio::sync::OwnedSemaphorePermit;

use super::import::Importer;
use super::unpack::{Source, Text, for_each_text, unpacked_bytes};
use crate::blocking::blocking;
use crate::caller::{Backend, Caller};
use crate::explorer;
use crate::players::{Visitor, new_id};
use crate::record::text::label;
use crate::store::{ImportOptions, StoreError};

const MAX_OWNER_BYTES: u64 = 2 << 30;
const MAX_GUEST_BYTES: u64 = 16 << 20;

/// A file that is being received. It has no name on the disk, so nothing is left of it after a crash.
pub struct Upload {
    caller: Caller,
    file: File,
    bytes: u64,
    slot: OwnedSemaphorePermit,
}

fn cannot_keep(error: io::Error) -> ApiError {
    ErrorKind::Internal.because(format!("The file could not be kept: {error}."))
}

impl Upload {
    pub fn begin(caller: &Caller) -> Result<Upload, ApiError> {
        caller.spend_new_game()?;
        let slot = caller.imports.take_slot(caller.visitor().role)?;
        // The system's temporary folder is often in memory, so the file waits in the data directory.
        let file = tempfile::tempfile_in(caller.store.directory()).map_err(cannot_keep)?;
        Ok(Upload { caller: caller.clone(), file, bytes: 0, slot })
    }

    /// The most bytes in the file, both as it comes and unpacked.
    fn limit(&self) -> u64 {
        if self.caller.visitor().is_owner() { MAX_OWNER_BYTES } else { MAX_GUEST_BYTES }
    }

    /// Adds the next part of the file, unless that takes the file past its limit.
    pub async fn append(mut self, chunk: impl AsRef<[u8]> + Send + 'static) -> Result<Upload, ApiError> {
        let limit = self.limit();
        self.bytes += chunk.as_ref().len() as u64;
        if self.bytes > limit {
            return Err(ErrorKind::TooLarge.because(format!("A file may have at most {} MiB.", limit >> 20)));
        }
        let write = move || {
            self.file.write_all(chunk.as_ref()).map_err(cannot_keep)?;
            Ok(self)
        };
        blocking(write).await
    }

    /// Starts importing the whole file in the background, and returns the import's first report.
    pub async fn import(self, name: &str, keeps_duplicates: bool) -> Result<Import, ApiError> {
        let limit = self.limit();
        let Upload { caller, mut file, slot, .. } = self;
        let measure = move || {
            file.rewind().map_err(cannot_keep)?;
            let bytes = unpacked_bytes(&file, limit).ok_or_else(|| {
                ErrorKind::TooLarge
                    .because(format!("A file may have at most {} MiB once it is unpacked.", limit >> 20))
            })?;
            file.rewind().map_err(cannot_keep)?;
            Ok((file, bytes))
        };
        let (file, bytes) = blocking(measure).await?;
        let name = label(name);
        let first_report = Import { id: new_id(), name: name.clone(), bytes, ..Import::default() };
        let report = caller.imports.add(&caller.visitor().player, first_report.clone());
        let options =
            ImportOptions { importer: caller.visitor().clone(), is_command: false, keeps_duplicates };
        drop(caller.run(move |caller| {
            let result = Importer::new(&caller.store, options, &report).and_then(|mut importer| {
                for_each_text(file, |Text { member, source }| {
                    let games = source.map(|source| {
                        let lines = Lines::new(Metered { source, report: &report }, None);
                        Reader::new(lines).named(member.as_ref().unwrap_or(&name))
                    });
                    importer.read(member.as_deref(), games, &mut |_| {})
                })?;
                importer.finish()
            });
            // Whoever sees that this import is done must find its slot free.
            drop(slot);
            let mut report = report.lock();
            if let Err(error) = result {
                report.is_interrupted = true;
                report.refused += 1;
                report
                    .messages
                    .insert(0, format!("the import stopped, since games cannot be saved: {error}"));
            }
            report.is_done = true;
            explorer::update_index(&caller.store);
            Ok(())
        }));
        Ok(first_report)
    }
}

pub fn import_progress(caller: &Caller, id: &str) -> Result<Import, ApiError> {
    if let Some(report) = caller.imports.find(caller.visitor(), id) {
        return Ok(report.lock().clone());
    }
    record_interrupted_imports(caller)?;
    caller.store.import_report(caller.visitor(), id)?.ok_or_else(|| {
        ErrorKind::NotFound.because("You have no such import. It has been undone, or the server restarted before it had stored a game.")
    })
}

/// Stops an import. The games that it has stored so far are kept.
pub fn cancel_import(caller: &Caller, id: &str) -> Result<Import, ApiError> {
    if let Some(report) = caller.imports.find(caller.visitor(), id) {
        let mut report = report.lock();
        report.is_cancelled |= !report.is_done;
    }
    import_progress(caller, id)
}

/// Finds the imports that never ended and that nothing is working on, marks them as interrupted, and returns
/// them.
pub fn record_interrupted_imports(backend: &Backend) -> Result<Vec<Import>, StoreError> {
    let mut reports = backend.store.unfinished_imports()?;
    let owner = Visitor::at_the_console(backend.store.owner().clone());
    reports.retain(|stored| {
        backend.imports.find(&owner, &stored.id).is_none_or(|live| live.lock().is_interrupted)
    });
    for report in &mut reports {
        report.is_done = true;
        report.is_interrupted = true;
        // If the disk is full, the import is simply found again next time.
        _ = backend.store.save_report(report.clone());
    }
    Ok(reports)
}

/// An uploaded text that counts the bytes read from it, and ends early once its import is cancelled.
struct Metered<'a> {
    source: Source<'a>,
    report: &'a Mutex<Import>,
}

impl Read for Metered<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.report.lock().is_cancelled {
            return Err(io::Error::other("the import was cancelled"));
        }
        self.source.read(buffer).inspect(|&count| self.report.lock().bytes_read += count as u64)
    }
}
