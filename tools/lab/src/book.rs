//! Scores every position of the named chess openings, so that the levels' book can avoid the lines that lose.

use std::collections::HashSet;
use std::fmt::Write;
use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Context, Result};
use arbiter::{EngineState, Game, Query, openings};
use engine::search::{Limits, Signals};
use model::Variant;

use crate::adjudication::centipawns;
use crate::jobs::{self, Progress};

const HEADER: &str = "# The positions of chess.tsv, from `lab book`: the score in centipawns for the side to move, and the moves.\n";

#[derive(clap::Args)]
pub struct Options {
    /// The file to write
    #[arg(long, default_value = "arbiter/openings/chess-scores.tsv")]
    file: PathBuf,
    /// Nodes for each position
    #[arg(long, default_value_t = 150_000)]
    nodes: u64,
}

pub fn run(options: &Options) -> Result<()> {
    let games = lines_to_each_position();
    let query = Query { hash_megabytes: 2, ..Query::new(Limits::nodes(options.nodes)) };
    let score = |(): &mut (), index: u64| {
        let state = &mut EngineState::default();
        let report = games[index as usize].analyse(&query, state, &Signals::default(), &mut |_| {});
        Ok((index as usize, centipawns(report.line.score)))
    };
    let mut scores = vec![0; games.len()];
    let mut progress = Progress::new(games.len() as u64);
    jobs::run(0..games.len() as u64, jobs::all_cores(), score, |(index, score)| {
        scores[index] = score;
        progress.advance(String::new());
        Ok(ControlFlow::Continue(()))
    })?;
    let mut text = String::from(HEADER);
    for (game, score) in games.iter().zip(scores) {
        writeln!(text, "{}", format!("{score}\t{}", game.notations().join(" ")).trim_end())?;
    }
    std::fs::write(&options.file, text).with_context(|| format!("cannot write {}", options.file.display()))
}

fn lines_to_each_position() -> Vec<Game> {
    let mut seen = HashSet::new();
    let mut games = Vec::new();
    for opening in openings::all(Variant::Chess) {
        let game = opening.game(Variant::Chess);
        let new_plies = (0..=game.ply()).filter(|&ply| seen.insert(game.position(ply).key()));
        games.extend(new_plies.map(|ply| game.up_to(ply)));
    }
    games
}
