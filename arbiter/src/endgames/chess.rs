//! The tables of chess: one for each material, which is loaded only when a position comes near it.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::LazyLock;

use engine::endgames::{MAX_PIECES, Material, Table, Tables};
use engine::{Game, Position};
use flate2::Compression;
use flate2::read::MultiGzDecoder;
use flate2::write::GzEncoder;

use super::files::{TableSet, read_bounded, read_or_build};
use super::loader::{Loader, Urgency};

/// The smallest table has a piece besides the kings.
const MIN_PIECES: u32 = 3;
/// Higher levels take much longer, and save little more.
const COMPRESSION: Compression = Compression::new(2);

pub(super) static LOADER: LazyLock<Loader<Tables>> = LazyLock::new(Loader::default);

/// A file is this line and the table's bytes, in gzip, which has a CRC-32. Raise the number whenever the
/// layout or the values change, so that older files are built again.
fn header(material: Material) -> String {
    format!("Hoplite chess endgames 1 {material}\n")
}

impl TableSet for Tables {
    type Name = Material;

    fn file_name(material: Material) -> String {
        format!("{material}.gz")
    }

    fn length(material: Material) -> usize {
        Table::length(material)
    }

    fn has(&self, material: Material) -> bool {
        self.get(material).is_some()
    }

    fn with_file(&self, material: Material, file: File) -> Option<Tables> {
        let mut contents = MultiGzDecoder::new(file);
        let expected = header(material).into_bytes();
        let mut found = vec![0; expected.len()];
        contents.read_exact(&mut found).ok().filter(|()| found == expected)?;
        Some(self.with(Table::from_bytes(material, read_bounded(contents, Table::length(material))?)?))
    }

    fn with_built(&self, material: Material, progress: impl FnMut(f64)) -> Tables {
        self.with(Table::build(material, self, progress))
    }

    fn write(&self, material: Material, file: File) -> io::Result<()> {
        let mut contents = GzEncoder::new(file, COMPRESSION);
        contents.write_all(header(material).as_bytes())?;
        contents.write_all(self.get(material).ok_or(io::ErrorKind::NotFound)?.bytes())?;
        contents.finish().map(drop)
    }
}

/// The number of pieces in the largest table that the host allows, if it allows any and `position` is at
/// most this many captures away from it.
fn max_pieces_within(captures: u32, position: &Position) -> Option<u32> {
    let max_pieces = LOADER.max_pieces().min(MAX_PIECES);
    let is_near = position.pieces().count() as u32 <= max_pieces + captures;
    (max_pieces >= MIN_PIECES && is_near).then_some(max_pieces)
}

/// The tables that a position can reach, if it is at most this many captures away from them.
fn reachable_within(captures: u32, position: &Position) -> Option<Vec<Material>> {
    Some(Material::reachable_from(position, max_pieces_within(captures, position)?))
}

/// The tables that a search of this position uses.
pub(super) fn needed_by(position: &Position) -> Vec<Material> {
    reachable_within(1, position).unwrap_or_default()
}

/// The tables that are needed by a game's positions, and by the positions one move from them.
pub(super) fn needed_by_game(game: &Game) -> Vec<Material> {
    let mut needed = Vec::new();
    let mut add = |position: &Position| {
        for material in needed_by(position) {
            if !needed.contains(&material) {
                needed.push(material);
            }
        }
    };
    for position in game.positions().iter().filter(|position| max_pieces_within(2, position).is_some()) {
        if max_pieces_within(1, position).is_some() {
            // Whatever comes later can be reached from here.
            add(position);
            break;
        }
        let captures = position.legal_moves();
        for &capture in captures.iter().filter(|&&mv| position.removed_by(mv).is_some()) {
            add(&position.play(capture).expect("the move is legal"));
        }
    }
    needed
}

/// Starts the work on the tables that a position needs, or will need after one capture.
pub(crate) fn prepare_for(position: &Position) {
    if let Some(materials) = reachable_within(2, position) {
        LOADER.request(&materials, Urgency::Soon);
    }
}

/// Returns the tables for a search of this position, if it is near enough to them. They are given only once
/// all that it needs are ready, so that a result never depends on the order of building.
pub(crate) fn tables_for(position: &Position) -> Option<Tables> {
    let needed = reachable_within(1, position)?;
    LOADER.request(&needed, Urgency::Now);
    Some(LOADER.tables()).filter(|tables| needed.iter().all(|&material| tables.has(material)))
}

/// Returns the number of pieces in the largest table that searches of this position use, and the percentage
/// of the building that is done. A position that is far from the tables has neither.
pub(crate) fn progress(position: &Position) -> (u32, Option<u8>) {
    let percent = max_pieces_within(2, position).and_then(|_| LOADER.percent());
    (max_pieces_within(1, position).unwrap_or(0), percent)
}

/// Reads these tables of chess on this thread, and builds and saves each one that is missing or damaged.
/// Each must come after those that it depends on.
pub fn open_chess(folder: &Path, materials: &[Material]) -> Tables {
    let add = |tables: Tables, &material| read_or_build(folder, &tables, material, |_| {});
    materials.iter().fold(Tables::default(), add)
}
