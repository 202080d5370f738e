//! The queue of one game's tables, and the background thread that loads or builds them.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use super::Folder;
use super::files::{TableSet, read_or_build};

#[derive(Clone, Copy)]
pub enum Urgency {
    /// Someone is waiting, so the tables go to the front of the queue.
    Now,
    /// The tables go to the back of the queue.
    Soon,
}

#[derive(Default)]
pub struct Loader<S: TableSet>(Mutex<State<S>>);

struct State<S: TableSet> {
    folder: Option<Folder>,
    tables: S,
    /// The tables that are wanted and not ready, each after those that it depends on. The background thread
    /// runs for as long as there are any.
    queue: Vec<S::Name>,
    /// How much of the background thread's work is done. It is `None` unless a table has had to be built.
    percent: Option<u8>,
}

impl<S: TableSet> Default for State<S> {
    fn default() -> State<S> {
        State { folder: None, tables: S::default(), queue: Vec::new(), percent: None }
    }
}

impl<S: TableSet> Loader<S> {
    fn state(&self) -> MutexGuard<'_, State<S>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn keep_in(&self, folder: Folder) {
        self.state().folder = Some(folder);
    }

    /// The most pieces that the host allows in a table.
    pub fn max_pieces(&self) -> u32 {
        self.state().folder.as_ref().map_or(0, |folder| folder.pieces)
    }

    /// The tables that are ready.
    pub fn tables(&self) -> S {
        self.state().tables.clone()
    }

    /// While tables are being built, the percentage of the queued work that is done.
    pub fn percent(&self) -> Option<u8> {
        self.state().percent
    }

    pub fn is_done_with(&self, names: &[S::Name]) -> bool {
        !self.state().queue.iter().any(|name| names.contains(name))
    }

    /// Queues the tables that are not ready. Each name must come after those that it depends on.
    pub fn request(&'static self, names: &[S::Name], urgency: Urgency) {
        let mut state = self.state();
        let missing = Vec::from_iter(names.iter().copied().filter(|&name| !state.tables.has(name)));
        let Some(folder) = state.folder.clone().filter(|_| !missing.is_empty()) else { return };
        if state.queue.is_empty()
            && let Err(error) = thread::Builder::new().spawn(move || self.work(&folder))
        {
            tracing::warn!("the engine plays without its endgame tables: {error}");
            return;
        }
        state.queue = match urgency {
            Urgency::Now => joined(&missing, &state.queue),
            Urgency::Soon => joined(&state.queue, &missing),
        };
    }

    fn work(&self, folder: &Folder) {
        (folder.lower_priority)();
        let mut length_done = 0;
        let mut state = self.state();
        while let Some(&name) = state.queue.first() {
            let earlier = state.tables.clone();
            drop(state);
            let tables = read_or_build(&folder.path, &earlier, name, |share| {
                let mut state = self.state();
                let done = length_done as f64 + share * S::length(name) as f64;
                let total = length_done + state.queue.iter().copied().map(S::length).sum::<usize>();
                state.percent = Some((100.0 * done / total as f64) as u8);
            });
            length_done += S::length(name);
            state = self.state();
            state.tables = tables;
            state.queue.retain(|&queued| queued != name);
        }
        state.percent = None;
    }
}

/// The names in `front`, and then those that are only in `back`.
fn joined<Name: Copy + PartialEq>(front: &[Name], back: &[Name]) -> Vec<Name> {
    front.iter().chain(back.iter().filter(|name| !front.contains(name))).copied().collect()
}

#[cfg(test)]
mod tests {
    use std::sync::{Barrier, LazyLock};
    use std::time::Duration;

    use engine::endgames::{Material, Tables};

    use super::*;

    #[test]
    fn only_the_tables_that_are_asked_for_are_built_and_urgent_ones_go_first() {
        static LOADER: LazyLock<Loader<Tables>> = LazyLock::new(Loader::default);
        static START: Barrier = Barrier::new(2);
        let folder = tempfile::tempdir().unwrap();
        LOADER.keep_in(Folder { path: folder.path().into(), pieces: 3, lower_priority: || _ = START.wait() });
        let [queen, rook, bishop, knight] = [0, 1, 2, 3].map(|index| Material::all()[index]);
        LOADER.request(&[queen, rook], Urgency::Soon);
        LOADER.request(&[rook], Urgency::Now);
        LOADER.request(&[bishop, queen], Urgency::Soon);
        assert_eq!(LOADER.state().queue, [rook, queen, bishop]);
        assert!(!LOADER.is_done_with(&[rook]));

        START.wait();
        while !LOADER.is_done_with(&[bishop]) {
            thread::sleep(Duration::from_millis(5));
        }
        assert_eq!(
            [queen, rook, bishop, knight].map(|name| LOADER.tables().has(name)),
            [true, true, true, false]
        );
        assert_eq!(LOADER.percent(), None);
    }
}
