//! Builds the magic bitboard tables for rooks and bishops. `src/board/attacks.rs` explains how they work.
//!
//! The multipliers come from a seeded search, so every build gets the same tables.

use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

type Directions = [(i32, i32); 4];

const ROOK: Directions = [(1, 0), (-1, 0), (0, 1), (0, -1)];
const BISHOP: Directions = [(1, 1), (1, -1), (-1, 1), (-1, -1)];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    let mut rng = fastrand::Rng::with_seed(1);
    let mut table = Vec::new();
    let mut source = String::new();
    for (name, directions) in [("ROOK_MAGICS", ROOK), ("BISHOP_MAGICS", BISHOP)] {
        writeln!(source, "static {name}: [Magic; 64] = [")?;
        for square in 0..64 {
            let mask = blocker_mask(square, directions);
            let (factor, attacks) = find_magic(square, directions, mask, &mut rng);
            let shift = 64 - mask.count_ones();
            let offset = table.len();
            writeln!(
                source,
                "Magic {{ mask: {mask}, factor: {factor}, shift: {shift}, offset: {offset} }},"
            )?;
            table.extend(attacks);
        }
        writeln!(source, "];")?;
    }
    writeln!(source, "static SLIDER_ATTACKS: [u64; {}] = {table:?};", table.len())?;
    fs::write(PathBuf::from(env::var("OUT_DIR")?).join("sliders.rs"), source)?;
    Ok(())
}

/// The squares from `square` to the edge in one direction, nearest first.
fn ray(square: i32, (files, ranks): (i32, i32)) -> Vec<u64> {
    (1..8)
        .map(|steps| (square % 8 + files * steps, square / 8 + ranks * steps))
        .filter(|(file, rank)| (0..8).contains(file) && (0..8).contains(rank))
        .map(|(file, rank)| 1 << (rank * 8 + file))
        .collect()
}

/// The squares on which a piece could block a ray: every square of each ray but the last.
fn blocker_mask(square: i32, directions: Directions) -> u64 {
    directions.into_iter().flat_map(|direction| ray(square, direction).into_iter().rev().skip(1)).sum()
}

fn attacks(square: i32, directions: Directions, occupied: u64) -> u64 {
    let mut attacked = 0;
    for direction in directions {
        for step in ray(square, direction) {
            attacked |= step;
            if occupied & step != 0 {
                break;
            }
        }
    }
    attacked
}

/// Tries random multipliers until one never sends two different attack sets to the same slot.
fn find_magic(square: i32, directions: Directions, mask: u64, rng: &mut fastrand::Rng) -> (u64, Vec<u64>) {
    let subsets = std::iter::successors(Some(mask), |&subset| (subset != 0).then(|| (subset - 1) & mask));
    let cases: Vec<_> = subsets.map(|blockers| (blockers, attacks(square, directions, blockers))).collect();
    let mut slots = vec![0; cases.len()];
    loop {
        // Sparse multipliers that spread the mask over the top bits succeed far more often.
        let factor = rng.u64(..) & rng.u64(..) & rng.u64(..);
        if (mask.wrapping_mul(factor) >> 56).count_ones() < 6 {
            continue;
        }
        slots.fill(0);
        let fits = cases.iter().all(|&(blockers, attacked)| {
            let slot = &mut slots[(blockers.wrapping_mul(factor) >> (64 - mask.count_ones())) as usize];
            let previous = std::mem::replace(slot, attacked);
            previous == 0 || previous == attacked
        });
        if fits {
            return (factor, slots);
        }
    }
}
