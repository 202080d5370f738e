//! Imports from the browser. The file is received first, and then read in the background while the
//! page asks how far that has come.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use arbiter::pgn::Lines;
use model::{ApiError, ErrorKind, Import};
use parking_lot::Mutex;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::{Event, import};
use crate::access::{ID_LENGTH, Visitor, random_text};
use crate::blocking::blocking;
use crate::store::Store;

/// Guests have places of their own, so they can never keep the owner from importing.
const OWNER_IMPORTS: usize = 4;
const GUEST_IMPORTS: usize = 2;
const BATCH_GAMES: usize = 16;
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
        importer: Visitor,
    ) -> Result<Import, ApiError> {
        let bytes = upload.file.stream_position().and_then(|bytes| upload.file.rewind().map(|()| bytes));
        let begun = Import {
            id: random_text(ID_LENGTH),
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
            let lines = Lines::new(Metered { upload, progress: &progress }, None);
            let result =
                import(&store, &importer, lines, BATCH_GAMES, |event| note(&mut progress.lock(), event));
            let mut progress = progress.lock();
            if let Err(error) = result {
                progress.refused += 1;
                progress
                    .messages
                    .insert(0, format!("the import stopped, since games cannot be saved: {error}"));
            }
            progress.is_done = true;
            Ok(())
        }));
        Ok(begun)
    }

    fn find(&self, id: &str) -> Result<Progress, ApiError> {
        self.recent.lock().iter().find(|progress| progress.lock().id == id).cloned().ok_or_else(|| {
            ErrorKind::NotFound.because("That import is not known. The server may have restarted during it.")
        })
    }

    pub fn progress(&self, id: &str) -> Result<Import, ApiError> {
        Ok(self.find(id)?.lock().clone())
    }

    pub fn cancel(&self, id: &str) -> Result<Import, ApiError> {
        let progress = self.find(id)?;
        let mut import = progress.lock();
        import.is_cancelled |= !import.is_done;
        Ok(import.clone())
    }

    /// The imports that have not ended, whether their files are still arriving or are being read.
    pub fn unfinished(&self) -> usize {
        OWNER_IMPORTS + GUEST_IMPORTS
            - self.owner_slots.available_permits()
            - self.guest_slots.available_permits()
    }
}

fn note(progress: &mut Import, event: Event) {
    // To the reader, a cancelled file seems to break off.
    if progress.is_cancelled && !matches!(event, Event::Stored(_)) {
        return;
    }
    progress.refused += u64::from(matches!(event, Event::Refused(_)));
    match event {
        Event::Stored(records) => {
            progress.stored += records.len() as u64;
            progress.first = progress.first.take().or_else(|| Some(records.first()?.id.clone()));
        }
        Event::Refused(message) | Event::Remark(message)
            if progress.messages.len() < Import::MAX_MESSAGES =>
        {
            progress.messages.push(message);
        }
        Event::Refused(_) | Event::Remark(_) => {}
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
