//! Measures the levels. Each level plays the level below from the usual start, with the settings that it uses
//! against a person.

use anyhow::{Result, ensure};
use engine::Variant;
use engine::search::Level;

use crate::jobs;
use crate::matches::{Match, Pace, Spec, Tally};
use crate::openings::Openings;

const REQUIRED_SCORE: f64 = 0.65;

#[derive(clap::Args)]
pub struct Options {
    /// The path of hoplite-uci
    engine: String,
    #[arg(long, default_value_t)]
    variant: Variant,
    /// Games for each pair of levels
    #[arg(long, default_value_t = 100)]
    games: u64,
    /// The top level's nodes for each move. The other levels stop sooner by themselves
    #[arg(long, default_value_t = 80_000)]
    nodes: u64,
    /// The first level to measure
    #[arg(long, default_value_t = 1)]
    from: usize,
}

pub fn run(options: &Options) -> Result<()> {
    let at = |level: Level| {
        format!("{},OwnBook=true,Skill Level={}", options.engine, level.number()).parse::<Spec>()
    };
    measure(options.from, |level, below| {
        let contest = Match {
            players: [at(level)?, at(below)?],
            variant: options.variant,
            openings: Openings::Start(options.variant),
            pace: Pace::Nodes(options.nodes),
            adjudicate: false,
        };
        contest.play(0..options.games.div_ceil(2), jobs::all_cores(), None)
    })
}

/// Prints a table of the levels from `first` on, given a way to play one against the level below.
pub fn measure(first: usize, play: impl Fn(Level, Level) -> Result<Tally>) -> Result<()> {
    let mut too_weak = Vec::new();
    println!("| Level | Name | Won | Drawn | Lost | Score |\n|--:|---|--:|--:|--:|--:|");
    for (below, level) in Level::all().zip(Level::all().skip(1)).skip(first.saturating_sub(1)) {
        let tally = play(level, below)?;
        let [lost, drawn, won] = tally.games;
        println!(
            "| {} | {} | {won} | {drawn} | {lost} | {:.1}% |",
            level.number(),
            level.name(),
            100.0 * tally.score()
        );
        if tally.score() < REQUIRED_SCORE {
            too_weak.push(level.number());
        }
    }
    ensure!(too_weak.is_empty(), "levels {too_weak:?} scored under {:.0}%", 100.0 * REQUIRED_SCORE);
    Ok(())
}
