//! The tables of checkers: one for each number of pieces. A search probes them at any depth, so any search
//! asks for all of them.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::LazyLock;

use checkers::Position;
use checkers::endgames::{MAX_PIECES, Table, Tables};

use super::Folder;
use super::files::{TableSet, read_bounded, read_or_build};
use super::loader::{Loader, Urgency};

const MIN_PIECES: u32 = 2;

pub(super) static LOADER: LazyLock<Loader<Tables>> = LazyLock::new(Loader::default);

impl TableSet for Tables {
    type Name = u32;

    fn file_name(pieces: u32) -> String {
        format!("{pieces}-pieces.bin")
    }

    fn length(pieces: u32) -> usize {
        // Working a length out is too slow for every report of progress.
        static LENGTHS: LazyLock<Vec<usize>> =
            LazyLock::new(|| (MIN_PIECES..=MAX_PIECES).map(Table::file_length).collect());
        LENGTHS[(pieces - MIN_PIECES) as usize]
    }

    fn has(&self, pieces: u32) -> bool {
        pieces <= self.pieces()
    }

    fn with_file(&self, pieces: u32, file: File) -> Option<Tables> {
        Some(self.with(Table::from_file(pieces, read_bounded(file, Tables::length(pieces))?)?))
    }

    fn with_built(&self, _: u32, progress: impl FnMut(f64)) -> Tables {
        self.with(Table::build(self, progress))
    }

    fn write(&self, pieces: u32, mut file: File) -> io::Result<()> {
        file.write_all(self.table(pieces).ok_or(io::ErrorKind::NotFound)?.file())
    }
}

pub(super) fn keep_in(folder: Folder) {
    let has_been_used = folder.path.join(Tables::file_name(MIN_PIECES)).exists();
    LOADER.keep_in(folder);
    if has_been_used {
        LOADER.request(&names(), Urgency::Soon);
    }
}

/// Every table that the host allows.
pub(super) fn names() -> Vec<u32> {
    (MIN_PIECES..=LOADER.max_pieces().min(MAX_PIECES)).collect()
}

/// The table that has this position and the smaller ones, or nothing if no table has it.
pub(super) fn needed_by(position: &Position) -> Vec<u32> {
    let names = names();
    let own = names.iter().position(|&pieces| pieces == position.piece_count());
    own.map_or_else(Vec::new, |index| names[..=index].to_vec())
}

/// Returns the tables that are ready, and starts the work on the rest.
pub(crate) fn tables() -> Tables {
    LOADER.request(&names(), Urgency::Soon);
    LOADER.tables()
}

/// Returns the number of pieces in the largest table so far, and the percentage of the building that is done.
pub(crate) fn progress() -> (u32, Option<u8>) {
    (LOADER.tables().pieces(), LOADER.percent())
}

/// Reads the tables of checkers on this thread, and builds and saves each one that is missing or damaged.
/// `progress` is called with the tables so far and, while a table is being built, with the percentage of it
/// that is done.
pub fn open(folder: &Path, pieces: u32, mut progress: impl FnMut(&Tables, Option<u8>)) -> Tables {
    (MIN_PIECES..=pieces.min(MAX_PIECES)).fold(Tables::default(), |smaller, pieces| {
        let mut reported = None;
        let tables = read_or_build(folder, &smaller, pieces, |share| {
            let percent = Some((100.0 * share) as u8);
            if std::mem::replace(&mut reported, percent) != percent {
                progress(&smaller, percent);
            }
        });
        progress(&tables, None);
        tables
    })
}
