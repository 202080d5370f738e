//! Imports from the browser. The file is received first, and then read in the background while the
//! page asks how far that has come.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use arbiter::pgn::{Lines, Reader};
use model::{ApiError, ErrorKind, Import};
use parking_lot::Mutex;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::Importer;
use crate::access::{ID_LENGTH, Visitor, random_text};
use crate::blocking::blocking;
use crate::explorer;
use crate::store::{ImportOptions, Store, StoreError};

/// Guests have places of their own, so they can never keep the owner from importing.
const OWNER_IMPORTS: usize = 4;
const GUEST_IMPORTS: usize = 2;
const REPORTS_KEPT: usize = 64;

type Progress = Arc<Mutex<Import>>;

pub struct Imports {
    /// Uploads wait here, and not in the temporary folder, which is often in memory.
    directory: PathBuf,
    owner_slots: Arc<Semaphore>,
    guest_slots: Arc<Semaphore>,
    recent: Mutex<VecDeque<Progress>>,
}

/// A file that is being received. It has no name, so nothing is left of it after a crash.
pub struct Upload {
    pub file: File,
    _slot: OwnedSemaphorePermit,
}

impl Imports {
    /// An upload that is silent for this long gives up its place.
    pub const PATIENCE: Duration = Duration::from_secs(30);

    pub fn new(directory: PathBuf) -> Imports {
        let [owner_slots, guest_slots] =
            [OWNER_IMPORTS, GUEST_IMPORTS].map(|count| Arc::new(Semaphore::new(count)));
        Imports { directory, owner_slots, guest_slots, recent: Mutex::default() }
    }

    pub fn cannot_keep(error: io::Error) -> ApiError {
        ErrorKind::Internal.because(format!("The file could not be kept: {error}."))
    }

    pub fn begin_upload(&self, importer: &Visitor) -> Result<Upload, ApiError> {
        let busy = |_| ErrorKind::Busy.because("Other imports are running. Try again in a moment.");
        let slots = if importer.is_owner { &self.owner_slots } else { &self.guest_slots };
        let slot = Arc::clone(slots).try_acquire_owned().map_err(busy)?;
        Ok(Upload {
            file: tempfile::tempfile_in(&self.directory).map_err(Imports::cannot_keep)?,
            _slot: slot,
        })
    }

    pub fn start(
        &self,
        mut upload: Upload,
        store: Arc<Store>,
        name: String,
        options: ImportOptions,
    ) -> Result<Import, ApiError> {
        let bytes = upload.file.stream_position().and_then(|bytes| upload.file.rewind().map(|()| bytes));
        let begun = Import {
            id: random_text(ID_LENGTH),
            name,
            bytes: bytes.map_err(Imports::cannot_keep)?,
            ..Import::default()
        };
        let progress = Arc::new(Mutex::new(begun.clone()));
        let mut recent = self.recent.lock();
        if recent.len() >= REPORTS_KEPT
            && let Some(oldest) = recent.iter().position(|progress| progress.lock().is_done)
        {
            recent.remove(oldest);
        }
        recent.push_back(Arc::clone(&progress));
        drop(blocking(move || {
            let games = Reader::new(Lines::new(Metered { upload, progress: &progress }, None));
            let result = Importer::new(&store, options, &progress)
                .and_then(|mut importer| importer.read(games, &mut |_| {}).and_then(|()| importer.finish()));
            let mut progress = progress.lock();
            if let Err(error) = result {
                progress.is_interrupted = true;
                progress.refused += 1;
                progress
                    .messages
                    .insert(0, format!("the import stopped, since games cannot be saved: {error}"));
            }
            progress.is_done = true;
            explorer::update_index(&store);
            Ok(())
        }));
        Ok(begun)
    }

    fn find(&self, id: &str) -> Option<Progress> {
        self.recent.lock().iter().find(|progress| progress.lock().id == id).cloned()
    }

    pub fn progress(&self, store: &Store, id: &str) -> Result<Import, ApiError> {
        if let Some(progress) = self.find(id) {
            return Ok(progress.lock().clone());
        }
        self.note_interruptions(store)?;
        store.import_report(id)?.ok_or_else(|| {
            ErrorKind::NotFound.because("That import is not known. It has been undone, or the server restarted before it had stored a game.")
        })
    }

    pub fn cancel(&self, store: &Store, id: &str) -> Result<Import, ApiError> {
        if let Some(progress) = self.find(id) {
            let mut import = progress.lock();
            import.is_cancelled |= !import.is_done;
        }
        self.progress(store, id)
    }

    pub fn latest(&self, store: &Store, visitor: &Visitor) -> Result<Vec<Import>, StoreError> {
        self.note_interruptions(store)?;
        store.latest_imports(visitor)
    }

    /// Marks and returns the imports that did not end, and that nobody is at work on any more.
    pub fn note_interruptions(&self, store: &Store) -> Result<Vec<Import>, StoreError> {
        let mut reports = store.unfinished_imports()?;
        reports.retain(|report| self.find(&report.id).is_none_or(|own| own.lock().is_interrupted));
        for report in &mut reports {
            (report.is_done, report.is_interrupted) = (true, true);
            // On a full disk it is found again next time.
            _ = store.save_report(report.clone());
        }
        Ok(reports)
    }

    /// The imports that have not ended, whether their files are still arriving or are being read.
    pub fn unfinished(&self) -> usize {
        OWNER_IMPORTS + GUEST_IMPORTS
            - self.owner_slots.available_permits()
            - self.guest_slots.available_permits()
    }
}

struct Metered<'a> {
    upload: Upload,
    progress: &'a Mutex<Import>,
}

impl Read for Metered<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.progress.lock().is_cancelled {
            return Err(io::Error::other("the import was cancelled"));
        }
        self.upload.file.read(buffer).inspect(|&count| self.progress.lock().bytes_read += count as u64)
    }
}
