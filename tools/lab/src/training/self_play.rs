//! Self-play: the engine plays itself from random openings, and every position keeps its score.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use engine::search::{Limits, Request, Searcher, Signals};
use engine::{Color, Game, Position, Variant};

use super::records::{self, Record};
use crate::adjudication::{agreed_winner, centipawns};
use crate::jobs::{self, Progress};
use crate::openings::Openings;

#[derive(clap::Args)]
pub struct Options {
    /// Where the games go. If it exists, the run carries on from where it stopped
    file: PathBuf,
    #[arg(long, default_value_t)]
    variant: Variant,
    /// How many games the file should hold
    #[arg(long, default_value_t = 10_000)]
    games: u32,
    /// Nodes for each move
    #[arg(long, default_value_t = 5_000)]
    nodes: u64,
    /// The number of the first opening
    #[arg(long, default_value_t = 0)]
    seed: u32,
    /// Open with good moves instead of random ones, which shows White's advantage
    #[arg(long)]
    sound_openings: bool,
    #[arg(long, default_value_t = jobs::all_cores())]
    threads: usize,
}

pub fn run(options: &Options) -> Result<()> {
    let mut done = HashSet::new();
    let mut file = records::resume(&options.file, |record| {
        ensure!(
            record.variant() == options.variant,
            "the file holds games of the variant '{}'",
            record.variant()
        );
        done.insert(record.opening);
        Ok(())
    })?;
    let wanted = (options.games as usize).saturating_sub(done.len());
    let numbers: Vec<u32> =
        (options.seed..=u32::MAX).filter(|number| !done.contains(number)).take(wanted).collect();

    let openings = if options.sound_openings { Openings::Sound } else { Openings::Random }(options.variant);
    let (mut progress, mut positions) = (Progress::new(numbers.len() as u64), 0);
    let work = |searcher: &mut Option<Searcher>, index: u64| {
        let opening = numbers[index as usize];
        let start = openings.get(opening.into());
        play(searcher.get_or_insert_with(|| Searcher::new(2)), opening, start, options.nodes)
    };
    jobs::run(0..numbers.len() as u64, options.threads, work, |record| {
        record.write(&mut file)?;
        positions += record.scores.len();
        progress.advance(format!("{positions} positions"));
        Ok(ControlFlow::Continue(()))
    })?;
    println!("Added {} games with {positions} positions", numbers.len());
    Ok(())
}

fn play(searcher: &mut Searcher, opening: u32, start: Position, nodes: u64) -> Result<Record> {
    searcher.clear();
    let (mut game, mut scores, mut white_scores) = (Game::new(start), Vec::new(), Vec::new());
    let winner = loop {
        if let Some(outcome) = game.outcome() {
            break outcome.winner();
        } else if let Some(winner) = agreed_winner(&white_scores) {
            break Some(winner);
        }
        let report = searcher.search(&Request::new(&game, Limits::nodes(nodes)), &Signals::default(), |_| {});
        scores.push(centipawns(report.score) as i16);
        white_scores.push(game.position().turn().sign() * centipawns(report.score));
        game.play(report.best_move().expect("the game is not over"))?;
    };
    let white_half_points = winner.map_or(1, |winner| if winner == Color::White { 2 } else { 0 });
    Ok(Record { opening, game, scores, white_half_points })
}
