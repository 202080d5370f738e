//! Training a network on self-play games, by gradient descent on shuffled batches.

mod model;
mod optimiser;
mod samples;

use std::f32::consts::PI;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::thread;

use anyhow::{Context, Result, ensure};
use clap::builder::ArgPredicate;
use engine::eval::Network;
use fastrand::Rng;

use crate::jobs::{self, Progress};
use model::Model;
use optimiser::Optimiser;
pub use samples::Data;
use samples::{Sample, Samples, Targets};

const BATCH: usize = 8_192;
/// The rate rises over this many batches, so that a trained network is not shaken by the first ones.
const WARM_UP_BATCHES: f32 = 50.0;
/// Most of the output's weights are under ten in the engine's integers, so rounding them does real harm.
/// They are held rounded after this share of the training, while the hidden layer can still make up for it.
const UNROUNDED_SHARE: f32 = 0.5;

#[derive(clap::Args)]
#[command(mut_args(gentler_from_a_network))]
pub struct Options {
    /// Files of self-play games, all of one variant
    #[arg(required = true)]
    pub files: Vec<PathBuf>,
    /// The network to write
    #[arg(long)]
    pub output: PathBuf,
    /// A network to continue from, by default at --rate 0.0004 --epochs 2 --lambda 0.7 [default: random weights]
    #[arg(long)]
    pub from: Option<PathBuf>,
    #[command(flatten)]
    pub recipe: Recipe,
    #[arg(long, default_value_t = jobs::all_cores())]
    pub threads: usize,
}

#[derive(Clone, Copy, clap::Args)]
pub struct Recipe {
    /// Passes over the games
    #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(u32).range(1..=1_000))]
    epochs: u32,
    /// The highest learning rate. It falls to zero along a cosine
    #[arg(long, default_value_t = 0.003)]
    rate: f32,
    /// How strongly weights are drawn towards zero, which holds back overfitting
    #[arg(long, default_value_t = 0.1)]
    weight_decay: f32,
    #[command(flatten)]
    pub targets: Targets,
}

/// The defaults for use with `--from`. The usual ones would wipe out what a network learned from games that are gone.
pub fn gentler_from_a_network(arg: clap::Arg) -> clap::Arg {
    let default = match arg.get_id().as_str() {
        "rate" => "0.0004",
        "epochs" => "2",
        "lambda" => "0.7",
        _ => return arg,
    };
    arg.default_value_if("from", ArgPredicate::IsPresent, default)
}

pub fn read(path: &Path) -> Result<Network> {
    let mut bytes = Vec::new();
    let network = File::open(path)
        .and_then(|file| file.take(Network::MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(anyhow::Error::from)
        .and_then(|_| Ok(Network::from_bytes(&bytes)?));
    network.with_context(|| format!("cannot read the network {}", path.display()))
}

pub fn run(options: &Options) -> Result<()> {
    let start = options.from.as_deref().map(read).transpose()?;
    // A network appears whole or not at all, and a bad path shows before the training and not after it.
    let cannot_write = || format!("cannot write {}", options.output.display());
    let unfinished = options.output.with_added_extension("part");
    File::create(&unfinished).and_then(|_| std::fs::remove_file(&unfinished)).with_context(cannot_write)?;

    let mut data = Data::default();
    options.files.iter().try_for_each(|file| data.add_file(file, options.recipe.targets))?;
    let file = fit(start.as_ref(), &mut data, options.recipe, options.threads)?;
    std::fs::write(&unfinished, file)
        .and_then(|()| std::fs::rename(&unfinished, &options.output))
        .with_context(cannot_write)
}

/// Trains from a network, or from nothing, and returns the new one's file.
pub fn fit(start: Option<&Network>, data: &mut Data, recipe: Recipe, threads: usize) -> Result<Vec<u8>> {
    let training = data.training.list.len();
    let held_out = data.held_out.list.len();
    ensure!(training > 0 && held_out > 0, "there are too few games to hold some out");
    println!("{training} positions to train on, and {held_out} held out");
    let mut model = Model::new(start, &mut Rng::with_seed(1));
    ensure!(
        train(&mut model, data, recipe, threads).is_finite(),
        "the training broke down: try a lower --rate"
    );
    Ok(model.to_file())
}

/// Prints the loss curve, and returns the last loss on the held-out games.
fn train(model: &mut Model, data: &mut Data, recipe: Recipe, threads: usize) -> f64 {
    let count = data.training.list.len();
    let batches = recipe.epochs as usize * count.div_ceil(BATCH);
    let mut progress = Progress::new(batches as u64);
    let mut done = 0.0;
    let mut optimiser = Optimiser::new(recipe.weight_decay);
    let mut rng = Rng::with_seed(2);
    let mut held_out = model.loss(&data.held_out);
    progress.print(&format!("Epoch  Training  Held out\n{:>5}{:>10}{held_out:>10.6}", 0, ""));
    for epoch in 1..=recipe.epochs {
        rng.shuffle(&mut data.training.list);
        let mut total = 0.0;
        for batch in data.training.list.chunks(BATCH) {
            let (gradient, error) = gradient(model, &data.training, batch, threads);
            let cosine = (1.0 + (PI * done / batches as f32).cos()) / 2.0;
            done += 1.0;
            optimiser.step(model, gradient, recipe.rate * cosine * (done / WARM_UP_BATCHES).min(1.0));
            if done > UNROUNDED_SHARE * batches as f32 {
                model.round_outputs();
            }
            total += error;
            progress.advance(format!("epoch {epoch}"));
        }
        held_out = model.loss(&data.held_out);
        progress.print(&format!("{epoch:>5}{:>10.6}{held_out:>10.6}", total / count as f64));
    }
    held_out
}

/// The gradient of a batch's summed squared error, and that error.
fn gradient(model: &Model, all: &Samples, batch: &[Sample], threads: usize) -> (Model, f64) {
    let work = |share: &[Sample]| {
        let mut samples = Samples::default();
        let mut gradient = Model::zero();
        samples.gather(all, share);
        let error = model.backpropagate(&samples, &mut gradient);
        (gradient, error)
    };
    let mut shares = batch.chunks(batch.len().div_ceil(threads.max(1)));
    let own_share = shares.next().unwrap_or_default();
    thread::scope(|scope| {
        let helpers: Vec<_> = shares.map(|share| scope.spawn(|| work(share))).collect();
        let (mut gradient, mut error) = work(own_share);
        for helper in helpers {
            let (part, part_error) = helper.join().expect("the gradient does not panic");
            gradient.0.iter_mut().zip(&part.0).for_each(|(row, other)| row.add(other));
            error += part_error;
        }
        (gradient, error)
    })
}

#[cfg(test)]
mod tests {
    use engine::eval::Evaluation;
    use engine::{Position, Variant};

    use super::*;
    use crate::openings::Openings;
    use crate::training::records;
    use crate::training::self_play::{SelfPlay, soft_limits};

    #[test]
    fn the_loss_falls_and_the_engine_scores_as_the_trainer_does() {
        let variant = Variant::Sacrifice;
        let folder = tempfile::tempdir().unwrap();
        let games = folder.path().join("games");
        let mut data = Data::default();
        let openings = Openings::Varied(variant);
        let limits = soft_limits(50);
        let self_play =
            SelfPlay { variant, evaluation: Evaluation::HandWritten, openings, limits, threads: 1 };
        self_play.fill(&games, 500, 0).unwrap();
        data.add_file(&games, Targets::USUAL).unwrap();

        let mut model = Model::new(None, &mut Rng::with_seed(1));
        let before = model.loss(&data.held_out);
        let recipe = Recipe { epochs: 20, rate: 0.01, weight_decay: 0.1, targets: Targets::USUAL };
        let after = train(&mut model, &mut data, recipe, 2);
        assert!(after < 0.6 * before, "{before} to {after}");

        let mut positions = Vec::<Position>::new();
        records::read(&games, |record| {
            positions.extend(record.turns().map(|(position, ..)| position.clone()).step_by(10));
            Ok(())
        })
        .unwrap();
        let network = Network::from_bytes(&model.to_file()).unwrap();
        let mean =
            |of: &dyn Fn(&Position) -> f32| positions.iter().map(of).sum::<f32>() / positions.len() as f32;
        let size = mean(&|position| model.centipawns(position).abs());
        let error = mean(&|position| (model.centipawns(position) - network.evaluate(position) as f32).abs());
        assert!(size > 100.0 && error < 0.05 * size, "{error} in {size}");
    }

    #[test]
    fn a_trained_network_is_continued_gently_unless_told_otherwise() {
        let recipe = |flags: &str| {
            let words = ["lab", "train", "games", "--output=new"].into_iter().chain(flags.split_whitespace());
            let crate::Command::Train(Options { recipe, .. }) = clap::Parser::parse_from(words) else {
                panic!()
            };
            (recipe.rate, recipe.epochs, recipe.targets.lambda)
        };
        assert_eq!(recipe(""), (0.003, 4, 0.35));
        assert_eq!(recipe("--from old"), (0.0004, 2, 0.7));
        assert_eq!(recipe("--from old --rate 0.01"), (0.01, 2, 0.7));
    }

    #[test]
    fn training_starts_from_exactly_the_network_given() {
        let network = Network::built_in(Variant::Chess);
        let file = Model::new(Some(network), &mut Rng::with_seed(1)).to_file();
        assert_eq!(Network::from_bytes(&file).unwrap(), **network);
    }
}
