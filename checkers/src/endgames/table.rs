//! The results of all positions with one number of pieces, at two bits each, and their file.

use super::index::{MEN_SQUARES, Material, position, subsets};
use super::retrograde::{Block, solve};
use super::{Proof, Tables};
use crate::Position;
use crate::square::squares;

const MAGIC: &[u8; 8] = b"HOPLEND1";
const CHECKSUM_BYTES: usize = 4;
/// An entry is its result's place in this. Two men on one square are no position.
const RESULTS: [Option<Proof>; 4] = [None, Some(Proof::Loss), Some(Proof::Draw), Some(Proof::Win)];

/// It is held as its file: a magic number, the entries, and a CRC-32 of both.
pub struct Table {
    /// Where each material's slice begins, by its code.
    slices: Vec<usize>,
    file: Vec<u8>,
}

impl Table {
    /// The slices of a table, and the length of its file.
    fn layout(pieces: u32) -> (Vec<usize>, usize) {
        let mut slices = vec![0; Material::CODES];
        let mut entries = 4 * MAGIC.len();
        for material in Material::all(pieces) {
            slices[material.code()] = entries;
            entries += material.slice_length();
        }
        (slices, entries.div_ceil(4) + CHECKSUM_BYTES)
    }

    /// The length of the file for this many pieces.
    pub fn file_length(pieces: u32) -> usize {
        Table::layout(pieces).1
    }

    /// `None` if the file is for other pieces, is cut short or is damaged.
    pub fn from_file(pieces: u32, file: Vec<u8>) -> Option<Table> {
        let (slices, length) = Table::layout(pieces);
        let (body, checksum) = file.split_last_chunk().filter(|_| file.len() == length)?;
        let is_sound = body.starts_with(MAGIC) && crc32fast::hash(body) == u32::from_le_bytes(*checksum);
        is_sound.then_some(Table { slices, file })
    }

    /// What to keep on disk.
    pub fn file(&self) -> &[u8] {
        &self.file
    }

    /// Builds the table with one piece more than the `smaller` ones. `progress` is told the share that is done.
    pub fn build(smaller: &Tables, mut progress: impl FnMut(f64)) -> Table {
        let pieces = smaller.pieces() + 1;
        let (slices, length) = Table::layout(pieces);
        let mut table = Table { slices, file: vec![0; length] };
        let mut done = 0;
        // A material is solved together with its reverse.
        for material in Material::all(pieces).into_iter().filter(|own| own.code() >= own.reversed().code()) {
            for men in placements(material) {
                let solved = |position: &Position| {
                    if position.piece_count() == pieces {
                        table.get(position)
                    } else {
                        smaller.probe(position).expect("the smaller tables have it")
                    }
                };
                solve(material, men, solved).iter().for_each(|block| table.put(block));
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
        entries.filter_map(|index| self.at(index)).for_each(|proof| counts[proof as usize] += 1);
        counts
    }
}

/// Every placement of a material's men, the most advanced first, since a man's move leads to one of those.
fn placements(material: Material) -> Vec<[u64; 2]> {
    let theirs = subsets(MEN_SQUARES[1], material.men[1]);
    let pairs = subsets(MEN_SQUARES[0], material.men[0])
        .flat_map(|ours| theirs.clone().map(move |theirs| [ours, theirs]));
    let mut placements = Vec::from_iter(pairs.filter(|[ours, theirs]| ours & theirs == 0));
    let rows = |men: u64| squares(men).map(|square| i16::from(square.row())).sum::<i16>();
    placements.sort_by_cached_key(|&[ours, theirs]| rows(theirs) - rows(ours));
    placements
}
