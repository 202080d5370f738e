//! Loads the endgame tables of checkers from a folder, and builds the tables that are missing.
//!
//! The whole process shares one set of tables. A background thread fills the set, and searches use what is
//! ready.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread;

pub use checkers::endgames::MAX_PIECES;
use checkers::endgames::{Table, Tables};
use model::Variant;

/// Where the tables are kept.
pub struct Folder {
    pub path: PathBuf,
    /// The number of pieces in the largest table, up to [`MAX_PIECES`].
    pub pieces: u32,
    /// The background thread calls this function first, so that it does not slow down play.
    pub lower_priority: fn(),
}

#[derive(Default)]
struct State {
    /// The folder to load from, until the background thread starts and takes it.
    folder: Option<Folder>,
    tables: Tables,
    /// Whether the background thread is at work.
    is_loading: bool,
    /// How much is done of the table that is being built.
    percent: Option<u8>,
}

fn state() -> MutexGuard<'static, State> {
    static STATE: LazyLock<Mutex<State>> = LazyLock::new(Mutex::default);
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Sets the folder of the tables. If the folder exists, loading starts now. Otherwise nothing is built until
/// the engine first searches a position of checkers.
pub fn keep_in(folder: Folder) {
    let exists = folder.path.exists();
    state().folder = Some(folder);
    if exists {
        start_loading();
    }
}

/// Returns the tables that are ready, and starts the work on the rest.
pub(crate) fn tables() -> Tables {
    start_loading();
    state().tables.clone()
}

/// Starts the work on a variant's tables, and returns whether that work is done.
pub fn are_ready(variant: Variant) -> bool {
    if variant != Variant::Checkers {
        return true;
    }
    start_loading();
    !state().is_loading
}

fn start_loading() {
    let mut shared = state();
    let Some(folder) = shared.folder.take() else { return };
    let work = move || {
        (folder.lower_priority)();
        open(&folder.path, folder.pieces, |tables, percent| {
            let mut state = state();
            state.tables = tables.clone();
            state.percent = percent;
        });
        state().is_loading = false;
    };
    match thread::Builder::new().spawn(work) {
        Ok(_) => shared.is_loading = true,
        Err(error) => tracing::warn!("the checkers engine plays without endgame tables: {error}"),
    }
}

/// Returns the number of pieces in the largest table so far, and the percentage that is done of the next
/// table.
pub(crate) fn progress() -> (u32, Option<u8>) {
    let state = state();
    (state.tables.pieces(), state.percent)
}

/// Reads the tables, and builds and saves each one that is missing or damaged. `progress` is called with the
/// tables so far and, while a table is being built, with the percentage of it that is done.
pub fn open(folder: &Path, pieces: u32, mut progress: impl FnMut(&Tables, Option<u8>)) -> Tables {
    (2..=pieces.min(MAX_PIECES)).fold(Tables::default(), |smaller, pieces| {
        let path = folder.join(format!("{pieces}-pieces.bin"));
        let table = read(&path, pieces).unwrap_or_else(|| {
            let mut reported = None;
            let table = Table::build(&smaller, |share| {
                let percent = Some((100.0 * share) as u8);
                if std::mem::replace(&mut reported, percent) != percent {
                    progress(&smaller, percent);
                }
            });
            if let Err(error) = save(&table, folder, &path) {
                tracing::warn!("{} cannot be written, and will be built again: {error}", path.display());
            }
            table
        });
        let tables = smaller.with(table);
        progress(&tables, None);
        tables
    })
}

fn read(path: &Path, pieces: u32) -> Option<Table> {
    let longest = Table::file_length(pieces) + 1;
    let mut bytes = Vec::with_capacity(longest);
    File::open(path).and_then(|file| file.take(longest as u64).read_to_end(&mut bytes)).ok()?;
    Table::from_file(pieces, bytes)
}

/// A half-written file fails its checksum, so there is no need to write under a temporary name.
fn save(table: &Table, folder: &Path, path: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    // On a full disk, a partial file must not take up the space that the games need.
    File::create(path)?.write_all(table.file()).inspect_err(|_| _ = fs::remove_file(path))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_is_missing_cut_off_or_damaged_is_built_again() {
        let folder = tempfile::tempdir().unwrap();
        let builds = || {
            let mut builds = false;
            assert_eq!(open(folder.path(), 3, |_, percent| builds |= percent.is_some()).pieces(), 3);
            builds
        };
        assert!(builds() && !builds());
        let path = folder.path().join("3-pieces.bin");
        let intact = fs::read(&path).unwrap();
        let mut flipped = intact.clone();
        flipped[1_000] ^= 4;
        for bad in [&intact[..intact.len() / 2], &flipped, &[&intact[..], b"x"].concat(), &[]] {
            fs::write(&path, bad).unwrap();
            assert!(builds() && fs::read(&path).unwrap() == intact);
        }
        assert_eq!(open(&path.join("not a folder"), 3, |_, _| {}).pieces(), 3);
    }
}
