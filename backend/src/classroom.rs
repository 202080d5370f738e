//! The part of studies that lives only in memory: which authors are showing their boards, and word of any change.

use std::collections::HashMap;
use std::sync::Arc;

use model::Presentation;
use parking_lot::{Mutex, MutexGuard};
use tokio::sync::watch;

#[derive(Default)]
pub struct Classroom {
    /// Each study's presentation. Its watchers also hear of every change to a stored study.
    presentations: watch::Sender<HashMap<String, Arc<Presentation>>>,
    editing: Mutex<()>,
}

impl Classroom {
    /// Keeps other changes to studies waiting, so that a limit still holds when the checked change is stored.
    pub fn lock(&self) -> MutexGuard<'_, ()> {
        self.editing.lock()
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
