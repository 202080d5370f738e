//! Statistics from self-play games: their results, the use of the sacrifice, and the pieces' worth.

mod estimate;
mod sacrifices;
mod worth;

use std::collections::HashSet;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use engine::Position;
use engine::search::Searcher;

use crate::jobs::{self, Progress};
use crate::training::curve::{fit_level_draws, fit_slope};
use crate::training::records::{self, Record};
use estimate::Evidence;

#[derive(clap::Args)]
pub struct Options {
    /// A file of self-play games
    file: PathBuf,
    /// The most games to read
    #[arg(long, default_value_t = 20_000)]
    games: usize,
    #[arg(long, default_value_t = jobs::all_cores())]
    threads: usize,
}

/// Prints a line for each figure: its name, its value and the ends of its interval, with tabs between them.
pub fn run(options: &Options) -> Result<()> {
    let mut games = Vec::new();
    let mut seen = HashSet::new();
    records::read(&options.file, |record| {
        // Self-play repeats a game whenever it repeats an opening, and a copy is no further evidence.
        if games.len() < options.games
            && seen.insert(Vec::from_iter(record.game.positions().iter().map(Position::key)))
        {
            games.push(record);
        }
        Ok(())
    })?;
    ensure!(!games.is_empty(), "the file has no games");

    let forecasts =
        Vec::from_iter(games.iter().flat_map(|game| game.turns().map(|turn| (turn.2 as f32, game.result()))));
    let slope = fit_slope(forecasts.iter().copied());
    let mut text = format!("# {} games, {} positions\n", games.len(), forecasts.len());
    text += &format!("# Slope of the winning chances: {slope:.4} a centipawn\n");
    text += &format!("# Draws from level positions: {:.2}\n", fit_level_draws(&forecasts, slope));
    text += &format!("Games\t{0}\t{0}\t{0}\n", games.len());
    for (name, mut evidence) in gather(&games, options.threads)? {
        if let Some([value, low, high]) = evidence.estimate() {
            text += &format!("{name}\t{value:.1}\t{low:.1}\t{high:.1}\n");
        }
    }
    Ok(io::stdout().write_all(text.as_bytes())?)
}

/// Examines the games in parallel, and merges their evidence for each named figure.
fn gather(games: &[Record], threads: usize) -> Result<Vec<(String, Evidence)>> {
    let mut figures = Vec::<(String, Evidence)>::new();
    let mut progress = Progress::new(games.len() as u64);
    let examine = |searcher: &mut Option<Searcher>, index: u64| {
        let record = &games[index as usize];
        let worth = worth::evidence(record, searcher.get_or_insert_with(|| Searcher::new(1)));
        let use_of_pairs = record.variant().allows_sacrifice().then(|| sacrifices::evidence(record));
        Ok([results(record), use_of_pairs.unwrap_or_default(), worth].concat())
    };
    jobs::run(0..games.len() as u64, threads, examine, |found| {
        for (name, evidence) in found {
            match figures.iter_mut().find(|(known, _)| *known == name) {
                Some((_, earlier)) => earlier.merge(evidence),
                None => figures.push((name, evidence)),
            }
        }
        progress.advance(String::new());
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(figures)
}

fn results(record: &Record) -> Vec<(String, Evidence)> {
    let half_points = record.white_half_points;
    let moves = record.game.position().fullmove_number() as i32;
    let figures = [
        ("Percent of points won by White", Evidence::percent(half_points.into(), 2)),
        ("Percent of games drawn", Evidence::percent((half_points == 1).into(), 1)),
        ("Moves in a game", Evidence::median(Some(moves))),
        ("Moves in a won game", Evidence::median((half_points != 1).then_some(moves))),
    ];
    figures.map(|(name, evidence)| (name.into(), evidence)).into()
}
