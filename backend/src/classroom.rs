//! The part of studies that lives only in memory: which authors are showing their boards, who saved each chapter
//! last, and word of any change.

use std::collections::HashMap;
use std::sync::Arc;

use model::{GameId, Presentation};
use parking_lot::{Mutex, MutexGuard};
use tokio::sync::watch;

#[derive(Default)]
pub struct Classroom {
    /// Each study's presentation. Its watchers also hear of every change to a stored study.
    presentations: watch::Sender<HashMap<String, Arc<Presentation>>>,
    editing: Mutex<()>,
    /// For each chapter, the latest revision and the series of saves that made it.
    last_saves: Mutex<HashMap<GameId, (u64, Option<String>)>>,
}

impl Classroom {
    /// Keeps other changes to a list of chapters waiting, so that the list is still as it was checked.
    pub fn lock(&self) -> MutexGuard<'_, ()> {
        self.editing.lock()
    }

    pub fn note_save(&self, chapter: &GameId, revision: u64, series: Option<String>) {
        /// Forgetting a save can only make a page save a copy, so the map is simply emptied at this size.
        const MAX_CHAPTERS: usize = 10_000;
        let mut saves = self.last_saves.lock();
        if saves.len() >= MAX_CHAPTERS {
            saves.clear();
        }
        saves.insert(chapter.clone(), (revision, series));
    }

    pub fn was_saved_by(&self, chapter: &GameId, revision: u64, series: &str) -> bool {
        self.last_saves
            .lock()
            .get(chapter)
            .is_some_and(|last| (last.0, last.1.as_deref()) == (revision, Some(series)))
    }

    pub fn announce_change(&self) {
        self.presentations.send_modify(|_| ());
    }

    pub fn changes(&self) -> watch::Receiver<HashMap<String, Arc<Presentation>>> {
        self.presentations.subscribe()
    }

    pub fn presentation(&self, study: &str) -> Option<Presentation> {
        self.presentations.borrow().get(study).map(|shown| Presentation::clone(shown))
    }

    pub fn present(&self, study: &str, shown: &Arc<Presentation>) {
        self.presentations.send_modify(|all| _ = all.insert(study.into(), Arc::clone(shown)));
    }

    /// Ends a presentation, unless a later one has taken its place.
    pub fn withdraw(&self, study: &str, shown: &Arc<Presentation>) {
        self.presentations.send_modify(|all| all.retain(|id, own| id != study || !Arc::ptr_eq(own, shown)));
    }
}
