//! Training a network on self-play games, by gradient descent on shuffled batches.
//!
//! This file is the `train` command. `chess` and `stream` turn files of chess games into samples, and
//! `checkpoint` saves a training on them. The other modules know no game, and train the checkers network too.

mod checkpoint;
mod chess;
mod data;
mod gradient;
mod model;
mod optimiser;
mod recipe;
mod stream;
mod targets;
#[cfg(test)]
mod tests;
mod trainer;

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use engine::Variant;
use engine::eval::Network;
use engine::eval::tuning::{MAX_WIDTH, OUTPUT_SCALES, Quantised, SLICE_WIDTH};

use crate::jobs;
use chess::ChessSample;
pub use data::{InMemory, Label, Sample, is_held_out};
pub use model::{Model, Shape};
pub use recipe::{Recipe, gentler_from_a_network, more_decay_for_few_games};
use stream::{GameFile, GameStream};
pub use targets::for_mover;
pub use trainer::Trainer;

pub const DEFAULT_BUFFER_MEGABYTES: u32 = 1_024;
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
#[command(mut_args(gentler_from_a_network))]
pub struct Options {
    /// Files of self-play games, or folders of them
    #[arg(required = true)]
    pub games: Vec<PathBuf>,
    /// The network to write. Games of both variants give two, with "-sacrifice" and "-chess" added to the name
    #[arg(long)]
    pub output: PathBuf,
    /// Use only the games of this variant [default: all the games]
    #[arg(long)]
    pub variant: Option<Variant>,
    /// A network to continue from [default: random weights]
    #[arg(long)]
    pub from: Option<PathBuf>,
    /// To continue from two networks that were trained together: the chess one, with the other as --from
    #[arg(long, requires = "from")]
    pub chess_from: Option<PathBuf>,
    /// The number of hidden neurons. A narrower --from is widened [default: that of --from, or 128]
    #[arg(long, value_parser = parse_width)]
    pub width: Option<usize>,
    /// Megabytes of positions to shuffle at a time
    #[arg(long, default_value_t = DEFAULT_BUFFER_MEGABYTES, value_parser = clap::value_parser!(u32).range(1..))]
    pub buffer: u32,
    #[command(flatten)]
    pub recipe: Recipe,
    #[arg(long, default_value_t = jobs::all_cores())]
    pub threads: usize,
}

/// Parses a width that the engine can play.
pub fn parse_width(text: &str) -> Result<usize, String> {
    let is_playable = |width: &usize| (1..=MAX_WIDTH).contains(width) && width.is_multiple_of(SLICE_WIDTH);
    text.parse()
        .ok()
        .filter(is_playable)
        .ok_or(format!("expected a multiple of {SLICE_WIDTH}, up to {MAX_WIDTH}"))
}

/// Reads a network's file.
pub fn read(path: &Path) -> Result<Network> {
    let cannot_read = || format!("cannot read the network {}", path.display());
    let mut bytes = Vec::new();
    let file = File::open(path).with_context(cannot_read)?;
    file.take(Network::MAX_BYTES as u64 + 1).read_to_end(&mut bytes).with_context(cannot_read)?;
    Network::from_bytes(&bytes).with_context(cannot_read)
}

pub fn run(options: &Options) -> Result<()> {
    let mut last_save = Instant::now();
    train(options, |_| {
        let is_due = last_save.elapsed() >= CHECKPOINT_INTERVAL;
        if is_due {
            last_save = Instant::now();
        }
        is_due
    })
}

/// Trains, or carries on from a checkpoint, and writes the networks. After each step, `wants_checkpoint`
/// is given the step's number.
fn train(options: &Options, mut wants_checkpoint: impl FnMut(u32) -> bool + Send) -> Result<()> {
    let model = first_model(options)?;
    let Options { games, variant, from, chess_from, buffer, recipe, .. } = options;
    let width = model.width();
    let settings = format!(
        "games {games:?}, variant {variant:?}, from {from:?} and {chess_from:?}, width {width}, buffer {buffer}, {recipe:?}"
    );
    let mut trainer = Trainer::new(model, *recipe);
    let checkpoint_path = options.output.with_added_extension("checkpoint");
    let files = match checkpoint::restore(&checkpoint_path, &settings, &mut trainer)? {
        Some(files) => {
            println!("Carrying on from step {} in {}", trainer.cursor.steps, checkpoint_path.display());
            files
        }
        None => GameFile::list(games)?,
    };
    // A bad output path should show before the training, and not after it.
    let probe = options.output.with_added_extension("part");
    File::create(&probe)
        .and_then(|_| fs::remove_file(&probe))
        .with_context(|| format!("cannot write {}", options.output.display()))?;

    let wanted = variant.map_or(Variant::ALL.to_vec(), |variant| vec![variant]);
    let buffer_samples = (*buffer as usize) * (1 << 20) / size_of::<ChessSample>();
    let stream = GameStream::new(&files, &wanted, recipe.targets, buffer_samples)?;
    println!("Training {width} neurons on games with {} positions", stream.positions());
    let joint = trainer.run(&stream, options.threads, |trainer| {
        if wants_checkpoint(trainer.cursor.steps) {
            write_whole(&checkpoint_path, &checkpoint::to_bytes(&settings, &files, trainer)?)?;
        }
        Ok(())
    })?;

    write_networks(&options.output, &joint, &stream.variants())?;
    if checkpoint_path.exists() {
        fs::remove_file(&checkpoint_path)?;
    }
    Ok(())
}

/// Returns the weights that the training starts from.
fn first_model(options: &Options) -> Result<Model> {
    let mut start = None;
    if let Some(from) = &options.from {
        let chess_from = options.chess_from.as_ref().unwrap_or(from);
        start = Some(chess::join(&read(from)?.to_quantised(), &read(chess_from)?.to_quantised())?);
    }
    starting_model(chess::SHAPE, options.width, start.as_ref(), &OUTPUT_SCALES)
}

/// Returns the model to train for any game: a random one, or one that continues from `start`. It is as wide
/// as `start`, unless a greater `width` is given.
pub fn starting_model(
    shape: Shape,
    width: Option<usize>,
    start: Option<&Quantised>,
    scales: &[i16],
) -> Result<Model> {
    let least_width = start.map_or(SLICE_WIDTH, |start| start.width);
    let width = width.unwrap_or(least_width);
    ensure!(
        width >= least_width,
        "the network to continue from has {least_width} neurons, and cannot be narrowed"
    );
    Ok(Model::new(shape, width, start, scales))
}

fn write_networks(output: &Path, joint: &Quantised, variants: &[Variant]) -> Result<()> {
    for &variant in variants {
        let mut path = output.to_owned();
        if variants.len() > 1 {
            path.set_file_name(format!("{}-{variant}", output.file_stem().unwrap_or_default().display()));
            path.add_extension(output.extension().unwrap_or_default());
        }
        write_whole(&path, &chess::extract(joint, variant).to_bytes())?;
        println!("Wrote {}", path.display());
    }
    Ok(())
}

/// Writes a file so that it appears whole or not at all.
fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    let unfinished = path.with_added_extension("part");
    let write = || {
        let mut file = File::create(&unfinished)?;
        file.write_all(bytes)?;
        file.sync_all()?;
        fs::rename(&unfinished, path)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
