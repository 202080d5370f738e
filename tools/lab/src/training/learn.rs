//! The whole loop: play games, train a network on them, and play the next games with that network.

use std::path::PathBuf;

use anyhow::{Context, Result};
use engine::Variant;
use engine::eval::Evaluation;

use super::network::{self, Recipe};
use super::self_play::{SelfPlay, soft_limits};
use crate::jobs;
use crate::openings::Openings;

#[derive(clap::Args)]
#[command(mut_args(network::gentler_from_a_network), mut_args(network::more_decay_for_few_games))]
pub struct Options {
    /// The folder for each generation's games and network. A run that was stopped carries on from there
    folder: PathBuf,
    #[arg(long, default_value_t)]
    variant: Variant,
    /// The network that plays the first games and is trained further, as by `train --from` [default: none, and the hand-written evaluation plays them]
    #[arg(long)]
    from: Option<PathBuf>,
    #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(u32).range(1..=100))]
    generations: u32,
    /// Games in each generation
    #[arg(long, default_value_t = 100_000, value_parser = clap::value_parser!(u32).range(2..=10_000_000))]
    games: u32,
    /// Each move's search finishes the depth in which it passes this many nodes
    #[arg(long, default_value_t = 200)]
    soft_nodes: u64,
    /// The number of the first opening
    #[arg(long, default_value_t = 0)]
    seed: u32,
    /// The number of hidden neurons [default: that of --from, or 128]
    #[arg(long, value_parser = network::parse_width)]
    width: Option<usize>,
    #[command(flatten)]
    recipe: Recipe,
    #[arg(long, default_value_t = jobs::all_cores())]
    threads: usize,
}

pub fn run(options: &Options) -> Result<()> {
    let &Options { variant, games, recipe, threads, .. } = options;
    std::fs::create_dir_all(&options.folder)
        .with_context(|| format!("cannot make {}", options.folder.display()))?;
    let mut latest = options.from.clone();
    let mut files = Vec::new();
    for generation in 1..=options.generations {
        let [file, output] =
            ["games", "nnue"].map(|kind| options.folder.join(format!("{variant}-{generation}.{kind}")));
        files.push(file.clone());
        if !output.exists() {
            println!("Generation {generation} of {}", options.generations);
            let evaluation = match &latest {
                Some(path) => Evaluation::Custom(network::read(path)?.into()),
                None => Evaluation::HandWritten,
            };
            // A new network needs variety most. A trained one gains more from the positions of real games.
            let openings =
                if options.from.is_some() { Openings::Plausible(variant) } else { Openings::Varied(variant) };
            let limits = soft_limits(options.soft_nodes);
            let first = options.seed.wrapping_add((generation - 1) * games);
            SelfPlay { variant, evaluation, openings, limits, threads }.fill(&file, games, first)?;
            network::run(&network::Options {
                games: files.clone(),
                output: output.clone(),
                variant: None,
                from: latest,
                chess_from: None,
                width: options.width,
                buffer: network::DEFAULT_BUFFER_MEGABYTES,
                recipe,
                threads,
            })?;
        }
        println!("To play with it, set the UCI option EvalFile to {}", output.display());
        latest = Some(output);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;

    fn learn(folder: &std::path::Path, generations: &str) {
        let folder = folder.to_str().unwrap();
        let words = [
            "lab",
            "learn",
            folder,
            "--generations",
            generations,
            "--games=8",
            "--soft-nodes=30",
            "--epochs=1",
        ];
        let crate::Command::Learn(options) = crate::Command::parse_from(words) else { panic!() };
        assert_eq!(options.recipe.weight_decay, 0.1);
        run(&options).unwrap();
    }

    #[test]
    fn one_command_goes_from_nothing_to_a_network_and_can_be_carried_on() {
        let folder = tempfile::tempdir().unwrap();
        let [first, second] = ["sacrifice-1.nnue", "sacrifice-2.nnue"].map(|name| folder.path().join(name));
        learn(folder.path(), "1");
        let written = first.metadata().unwrap().modified().unwrap();
        learn(folder.path(), "2");
        assert_eq!(first.metadata().unwrap().modified().unwrap(), written);
        assert_ne!(network::read(&first).unwrap(), network::read(&second).unwrap());
    }
}
