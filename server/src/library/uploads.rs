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
use crate::store::Store;

const MAX_RUNNING: usize = 4;
const REPORTS_KEPT: usize = 64;

type Progress = Arc<Mutex<Import>>;

pub struct Imports {
    /// Uploads wait here, and not in the temporary folder, which is often in memory.
    directory: PathBuf,
    slots: Arc<Semaphore>,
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
        Imports { directory, slots: Arc::new(Semaphore::new(MAX_RUNNING)), recent: Mutex::default() }
    }

    pub fn cannot_keep(error: io::Error) -> ApiError {
        ErrorKind::Internal.because(format!("The file could not be kept: {error}."))
    }

    pub fn begin_upload(&self) -> Result<Upload, ApiError> {
        let busy = |_| ErrorKind::Busy.because("Other imports are running. Try again in a moment.");
        let slot = Arc::clone(&self.slots).try_acquire_owned().map_err(busy)?;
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
        tokio::task::spawn_blocking(move || {
            let lines = Lines::new(Metered { upload, progress: &progress }, None);
            let result = import(&store, &importer, lines, |event| note(&mut progress.lock(), event));
            let mut progress = progress.lock();
            if let Err(error) = result {
                progress.refused += 1;
                progress
                    .messages
                    .insert(0, format!("the import stopped, since games cannot be saved: {error}"));
            }
            progress.is_done = true;
        });
        Ok(begun)
    }

    pub fn progress(&self, id: &str) -> Result<Import, ApiError> {
        let found = self
            .recent
            .lock()
            .iter()
            .map(|progress| progress.lock())
            .find(|import| import.id == id)
            .map(|import| import.clone());
        found.ok_or_else(|| {
            ErrorKind::NotFound.because("That import is not known. The server may have restarted during it.")
        })
    }
}

fn note(progress: &mut Import, event: Event) {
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
        self.upload.file.read(buffer).inspect(|&count| self.progress.lock().bytes_read += count as u64)
    }
}
