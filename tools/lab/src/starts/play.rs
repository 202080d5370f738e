//! Checking by self-play that the starts are level.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use anyhow::{Context, Result};
use engine::search::{Limits, Request, Searcher, Signals};
use engine::{Color, Game, Position, Variant};

use crate::adjudication::{agreed_winner, centipawns, is_dead_draw};
use crate::jobs::{self, Progress};
use crate::referee::{Choice, Verdict, play_out};

#[derive(clap::Args)]
pub struct Options {
    /// Games from each start
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u64).range(1..1_000))]
    rounds: u64,
    /// Nodes for each move. Each round has a tenth more than this again, so that its games differ
    #[arg(long, default_value_t = 3_000)]
    nodes: u64,
}

pub fn run(options: &Options) -> Result<()> {
    let starts = arbiter::openings::ballots(model::Variant::Sacrifice);
    let count = starts.len() as u64;
    let mut progress = Progress::new(options.rounds * count);
    // White's losses, draws and wins.
    let mut by_family = BTreeMap::<&str, [u32; 3]>::new();
    let mut total = [0; 3];
    let play = |(): &mut (), number: u64| {
        let start = &starts[(number % count) as usize];
        let nodes = options.nodes + options.nodes / 10 * (number / count);
        Ok((start.family.as_str(), self_play(&start.fen, nodes)?))
    };
    jobs::run(0..options.rounds * count, jobs::all_cores(), play, |(family, verdict)| {
        let result = usize::from(verdict.half_points(Color::White));
        by_family.entry(family).or_default()[result] += 1;
        total[result] += 1;
        progress.advance(String::new());
        Ok(ControlFlow::Continue(()))
    })?;
    progress.print("| Starts | White won | Drawn | Black won | White's score |\n|---|--:|--:|--:|--:|");
    for (family, [lost, drawn, won]) in by_family.into_iter().chain([("All", total)]) {
        let percent = 50.0 * f64::from(2 * won + drawn) / f64::from(won + drawn + lost);
        progress.print(&format!("| {family} | {won} | {drawn} | {lost} | {percent:.1}% |"));
    }
    Ok(())
}

fn self_play(fen: &str, nodes: u64) -> Result<Verdict> {
    let mut searchers = Color::ALL.map(|_| Searcher::new(1));
    let adjudicate = |game: &Game, scores: &[i32]| {
        let draw = is_dead_draw(game.position(), scores).then_some(Verdict::Draw);
        agreed_winner(scores).map(Verdict::Win).or(draw)
    };
    play_out(&mut Game::new(Position::from_fen(fen, Variant::Sacrifice)?), adjudicate, |game| {
        let searcher = &mut searchers[game.position().turn().index()];
        let report = searcher.search(&Request::new(game, Limits::nodes(nodes)), &Signals::default(), |_| {});
        let mv = report.best_move().context("the engine found no move")?;
        Ok(Choice { mv, score: Some(centipawns(report.score)) })
    })
}
