//! Feeding the trainer from files of games, which may be far larger than memory.
//!
//! The files are cut into blocks of a few dozen games. Each epoch deals the blocks out at random into
//! loads, and a load is read and replayed when its turn comes. So every load mixes all the files.

use std::ops::Range;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use engine::Variant;
use engine::search::Score;
use fastrand::Rng;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::chess::ChessSample;
use super::data::{Source, is_held_out};
use super::targets::Targets;
use crate::training::curve::fit_slope;
use crate::training::{endings, records};

/// A block ends with the game that brings it to this many positions.
const BLOCK_POSITIONS: usize = 4_096;
/// This many blocks are replayed in parallel before their samples join the buffer.
const BLOCKS_AT_ONCE: usize = 128;

/// A file of games, of which only the first `length` bytes count. Self-play may still be adding to it.
#[derive(Clone, Serialize, Deserialize)]
pub struct GameFile {
    pub path: PathBuf,
    pub length: u64,
}

impl GameFile {
    /// Lists the given files, and the files of games in the given folders.
    pub fn list(paths: &[PathBuf]) -> Result<Vec<GameFile>> {
        let mut files = Vec::new();
        for path in paths {
            for path in if path.is_dir() { records::files_in(path)? } else { vec![path.clone()] } {
                let length =
                    path.metadata().with_context(|| format!("cannot read {}", path.display()))?.len();
                files.push(GameFile { path, length });
            }
        }
        Ok(files)
    }
}

/// Some consecutive games of a file.
struct Block {
    bytes: Range<u64>,
    /// The number of positions in the games that are not held out. Some of them will give no sample.
    positions: usize,
}

/// What one pass over a file finds.
struct IndexedFile {
    path: PathBuf,
    variant: Variant,
    /// The factor for the file's scores.
    scale: f32,
    blocks: Vec<Block>,
    held_out: Vec<ChessSample>,
}

impl IndexedFile {
    /// Returns `None` if the file has no games of the `wanted` variants.
    fn new(file: &GameFile, wanted: &[Variant], targets: Targets) -> Result<Option<IndexedFile>> {
        let Some((variant, scale)) = calibrate(file)?.filter(|(variant, _)| wanted.contains(variant)) else {
            return Ok(None);
        };
        let mut blocks = Vec::<Block>::new();
        let mut held_out = Vec::new();
        records::scan(&file.path, 0..file.length, |raw| {
            ensure!(raw.variant == variant, "the games are of two variants");
            if is_held_out(raw.opening) {
                ChessSample::append_game(&raw.replay()?, scale, targets, &mut held_out);
            } else if let Some(block) = blocks.last_mut().filter(|block| block.positions < BLOCK_POSITIONS) {
                block.bytes.end = raw.bytes.end;
                block.positions += raw.plies();
            } else {
                blocks.push(Block { positions: raw.plies(), bytes: raw.bytes });
            }
            Ok(())
        })?;
        Ok(Some(IndexedFile { path: file.path.clone(), variant, scale, blocks, held_out }))
    }

    fn read(&self, block: &Block, targets: Targets) -> Result<Vec<ChessSample>> {
        let mut samples = Vec::with_capacity(block.positions);
        let end = records::scan(&self.path, block.bytes.clone(), |raw| {
            if !is_held_out(raw.opening) {
                ChessSample::append_game(&raw.replay()?, self.scale, targets, &mut samples);
            }
            Ok(())
        })?;
        ensure!(end == block.bytes.end, "{} changed during the training", self.path.display());
        Ok(samples)
    }
}

/// Returns a file's variant, and the factor that puts its scores on the curve of
/// [`Score::winning_chances`]. Without that factor, each generation would inflate the scores of the one
/// before. Returns `None` if the file has no games.
fn calibrate(file: &GameFile) -> Result<Option<(Variant, f32)>> {
    /// About 10,000 games.
    const MAX_BYTES: u64 = 5_000_000;
    /// Neighbouring positions add little evidence, so only one in this many is used.
    const STRIDE: usize = 5;
    /// With fewer forecasts than a few hundred games give, the fit would be mostly noise.
    const MIN_FORECASTS: usize = 5_000;
    let mut variant = None;
    let mut forecasts = Vec::new();
    records::scan(&file.path, 0..file.length.min(MAX_BYTES), |raw| {
        variant = Some(raw.variant);
        let record = raw.replay()?;
        // Games that start in a won ending are played because their scores are wrong.
        if record.game.positions()[0].pieces().count() > endings::MAX_PIECES {
            forecasts
                .extend(record.turns().step_by(STRIDE).map(|(_, _, score)| (score as f32, record.result())));
        }
        Ok(())
    })?;
    let Some(variant) = variant else { return Ok(None) };
    if forecasts.len() < MIN_FORECASTS {
        return Ok(Some((variant, 1.0)));
    }
    let chances = Score::Centipawns(100).winning_chances(variant) as f32;
    let standard_slope = (chances / (100.0 - chances)).ln() / 100.0;
    Ok(Some((variant, fit_slope(forecasts.iter().copied()) / standard_slope)))
}

/// The samples in some files of games.
pub struct GameStream {
    files: Vec<IndexedFile>,
    /// The held-out samples of each variant that has games.
    held_out: Vec<(Variant, Vec<ChessSample>)>,
    targets: Targets,
    buffer_samples: usize,
}

impl GameStream {
    /// Indexes the games of the `wanted` variants. A load will hold about `buffer_samples` at most.
    pub fn new(
        files: &[GameFile],
        wanted: &[Variant],
        targets: Targets,
        buffer_samples: usize,
    ) -> Result<GameStream> {
        let indexed = files.par_iter().filter_map(|file| IndexedFile::new(file, wanted, targets).transpose());
        let mut files: Vec<IndexedFile> = indexed.collect::<Result<_>>()?;
        ensure!(files.iter().any(|file| !file.blocks.is_empty()), "there are no games to train on");
        let mut held_out = Vec::new();
        for &variant in wanted {
            if files.iter().any(|file| file.variant == variant) {
                let own_files = files.iter_mut().filter(|file| file.variant == variant);
                held_out
                    .push((variant, own_files.flat_map(|file| std::mem::take(&mut file.held_out)).collect()));
            }
        }
        Ok(GameStream { files, held_out, targets, buffer_samples })
    }

    /// Returns the variants that have games.
    pub fn variants(&self) -> Vec<Variant> {
        self.held_out.iter().map(|&(variant, _)| variant).collect()
    }

    /// Returns the number of positions in the games that are not held out.
    pub fn positions(&self) -> usize {
        self.blocks().map(|(_, block)| block.positions).sum()
    }

    fn blocks(&self) -> impl Iterator<Item = (&IndexedFile, &Block)> {
        self.files.iter().flat_map(|file| file.blocks.iter().map(move |block| (file, block)))
    }
}

impl Source for GameStream {
    type Sample = ChessSample;

    fn loads(&self) -> usize {
        self.positions().div_ceil(self.buffer_samples).max(1)
    }

    fn load(&self, epoch: u32, index: usize, buffer: &mut Vec<ChessSample>) -> Result<()> {
        let mut blocks = Vec::from_iter(self.blocks());
        Rng::with_seed(epoch.into()).shuffle(&mut blocks);
        let dealt = Vec::from_iter(blocks.into_iter().skip(index).step_by(self.loads()));
        buffer.try_reserve_exact(dealt.iter().map(|(_, block)| block.positions).sum())?;
        for blocks in dealt.chunks(BLOCKS_AT_ONCE) {
            let replayed = blocks.par_iter().map(|(file, block)| file.read(block, self.targets));
            for samples in replayed.collect::<Result<Vec<_>>>()? {
                buffer.extend(samples);
            }
        }
        Ok(())
    }

    fn held_out(&self) -> Vec<(&str, &[ChessSample])> {
        self.held_out.iter().map(|(variant, samples)| (variant.name(), &samples[..])).collect()
    }
}
