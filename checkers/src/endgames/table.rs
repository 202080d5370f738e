//! One endgame table and its file format.

use super::index::{MEN_SQUARES, Material, position, subsets};
use super::retrograde::{Block, solve};
use super::{Proof, Tables};
use crate::Position;
use crate::square::squares;

const MAGIC: &[u8; 8] = b"HOPLEND1";
const CHECKSUM_BYTES: usize = 4;
/// The meaning of each two-bit entry. `None` marks an unused entry, in which two men share a square.
const RESULTS: [Option<Proof>; 4] = [None, Some(Proof::Loss), Some(Proof::Draw), Some(Proof::Win)];

/// The results of all positions with one number of pieces, at two bits each.
///
/// The table is kept in memory exactly as it is on disk: a magic number, the entries, and a CRC-32 of both.
pub struct Table {
    /// The index of the first entry of each slice, by [`Material::code`].
    slices: Vec<usize>,
    file: Vec<u8>,
}

impl Table {
    /// Returns where each slice begins, and the length of the file in bytes.
    fn layout(pieces: u32) -> (Vec<usize>, usize) {
        let mut slices = vec![0; Material::CODES];
        let mut entries = 4 * MAGIC.len();
        for material in Material::all(pieces) {
            slices[material.code()] = entries;
            entries += material.slice_length();
        }
        (slices, entries.div_ceil(4) + CHECKSUM_BYTES)
    }

    /// The length in bytes of the file for this many pieces.
    pub fn file_length(pieces: u32) -> usize {
        Table::layout(pieces).1
    }

    /// Reads a table from the contents of its file. Returns `None` if the file is for another number of
    /// pieces, is truncated or is damaged.
    pub fn from_file(pieces: u32, file: Vec<u8>) -> Option<Table> {
        let (slices, length) = Table::layout(pieces);
        let (body, checksum) = file.split_last_chunk().filter(|_| file.len() == length)?;
        let is_intact = body.starts_with(MAGIC) && crc32fast::hash(body) == u32::from_le_bytes(*checksum);
        is_intact.then_some(Table { slices, file })
    }

    /// The contents of the table's file.
    pub fn file(&self) -> &[u8] {
        &self.file
    }

    /// Builds the table that has one piece more than the largest of `smaller`. `progress` is called with the
    /// share that is done, from 0 to 1.
    pub fn build(smaller: &Tables, mut progress: impl FnMut(f64)) -> Table {
        let pieces = smaller.pieces() + 1;
        let (slices, length) = Table::layout(pieces);
        let mut table = Table { slices, file: vec![0; length] };
        let mut done = 0;
        // Solving a material also solves it with the other side to move, so only one of each pair is visited.
        for material in Material::all(pieces).into_iter().filter(|own| own.code() >= own.reversed().code()) {
            for men in placements(material) {
                let solved = |position: &Position| {
                    if position.piece_count() == pieces {
                        table.get(position)
                    } else {
                        smaller.probe(position).expect("the smaller tables have it")
                    }
                };
                for block in &solve(material, men, solved) {
                    table.put(block);
                }
                done += material.block_length() * if material == material.reversed() { 1 } else { 2 };
                progress(done as f64 / (4 * length) as f64);
            }
        }
        let (body, checksum) = table.file.split_at_mut(length - CHECKSUM_BYTES);
        body[..MAGIC.len()].copy_from_slice(MAGIC);
        checksum.copy_from_slice(&crc32fast::hash(body).to_le_bytes());
        table
    }

    fn put(&mut self, block: &Block) {
        let start =
            self.slices[block.material.code()] + block.material.block_start(&position(block.men, [0; 2]));
        for (index, proof) in (start..).zip(block.proofs()) {
            self.file[index / 4] |= (proof as u8 + 1) << (index % 4 * 2);
        }
    }

    fn at(&self, index: usize) -> Option<Proof> {
        RESULTS[usize::from(self.file[index / 4] >> (index % 4 * 2) & 3)]
    }

    pub(super) fn get(&self, position: &Position) -> Proof {
        let position = position.as_black();
        let material = Material::of(&position);
        let index =
            self.slices[material.code()] + material.block_start(&position) + material.entry(&position);
        self.at(index).unwrap_or(Proof::Draw)
    }

    pub(super) fn census(&self) -> [u64; 3] {
        let mut counts = [0; 3];
        let entries = 4 * MAGIC.len()..4 * (self.file.len() - CHECKSUM_BYTES);
        for proof in entries.filter_map(|index| self.at(index)) {
            counts[proof as usize] += 1;
        }
        counts
    }
}

/// Every placement of a material's men. The most advanced come first, so that a man's move always leads to a
/// placement that is already solved.
fn placements(material: Material) -> Vec<[u64; 2]> {
    let theirs = subsets(MEN_SQUARES[1], material.men[1]);
    let pairs = subsets(MEN_SQUARES[0], material.men[0])
        .flat_map(|ours| theirs.clone().map(move |theirs| [ours, theirs]));
    let mut placements = Vec::from_iter(pairs.filter(|[ours, theirs]| ours & theirs == 0));
    let rows = |men: u64| squares(men).map(|square| i16::from(square.row())).sum::<i16>();
    placements.sort_by_cached_key(|&[ours, theirs]| rows(theirs) - rows(ours));
    placements
}
