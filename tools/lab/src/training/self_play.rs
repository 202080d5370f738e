//! Self-play: the engine plays itself from random openings, and every position keeps its score.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use engine::eval::Evaluation;
use engine::search::{Limits, Request, Searcher, Signals};
use engine::{Color, Game, Variant};

use super::network;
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
    /// Instead, finish the depth in which this many nodes are passed, so that no work is lost
    #[arg(long, conflicts_with = "nodes")]
    soft_nodes: Option<u64>,
    /// The network to play with [default: the built-in one]
    #[arg(long)]
    network: Option<PathBuf>,
    /// Play with the hand-written evaluation
    #[arg(long, conflicts_with = "network")]
    hand_written: bool,
    /// The number of the first opening
    #[arg(long, default_value_t = 0)]
    seed: u32,
    /// Open with good moves instead of random ones, which shows White's advantage
    #[arg(long)]
    sound_openings: bool,
    /// Open with 4 to 11 random moves that may leave a side three pawns ahead, which suits training
    #[arg(long, conflicts_with = "sound_openings")]
    varied_openings: bool,
    /// Open with 5 to 9 random moves of which few lose much, which trains for real games
    #[arg(long, conflicts_with_all = ["sound_openings", "varied_openings"])]
    plausible_openings: bool,
    #[arg(long, default_value_t = jobs::all_cores())]
    threads: usize,
}

/// Finishes the depth in which `nodes` are passed, unless that depth explodes.
pub fn soft_limits(nodes: u64) -> Limits {
    const HARD_FACTOR: u64 = 10;
    Limits::soft_nodes(nodes).and(Limits::nodes(nodes.saturating_mul(HARD_FACTOR)))
}

impl Options {
    fn evaluation(&self) -> Result<Evaluation> {
        Ok(match &self.network {
            Some(path) => Evaluation::Custom(network::read(path)?.into()),
            None if self.hand_written => Evaluation::HandWritten,
            None => Evaluation::Network,
        })
    }

    fn openings(&self) -> Openings {
        match (self.sound_openings, self.varied_openings) {
            (true, _) => Openings::Sound(self.variant),
            (_, true) => Openings::Varied(self.variant),
            _ if self.plausible_openings => Openings::Plausible(self.variant),
            _ => Openings::Random(self.variant),
        }
    }
}

pub fn run(options: &Options) -> Result<()> {
    let self_play = SelfPlay {
        variant: options.variant,
        evaluation: options.evaluation()?,
        openings: options.openings(),
        limits: options.soft_nodes.map_or(Limits::nodes(options.nodes), soft_limits),
        threads: options.threads,
    };
    self_play.fill(&options.file, options.games, options.seed)
}

pub struct SelfPlay {
    pub variant: Variant,
    pub evaluation: Evaluation,
    pub openings: Openings,
    pub limits: Limits,
    pub threads: usize,
}

impl SelfPlay {
    /// Adds games to a file until it holds this many, from the openings numbered `first` and on.
    pub fn fill(&self, path: &Path, games: u32, first: u32) -> Result<()> {
        let new_searcher = || {
            let mut searcher = Searcher::new(1);
            searcher.set_evaluation(self.evaluation.clone());
            searcher
        };
        let mut done = HashSet::new();
        let mut file = records::resume(path, |record| {
            ensure!(
                record.variant() == self.variant,
                "the file holds games of the variant '{}'",
                record.variant()
            );
            done.insert(record.opening);
            Ok(())
        })?;
        let wanted = (games as usize).saturating_sub(done.len());
        let numbers: Vec<u32> =
            (first..=u32::MAX).filter(|number| !done.contains(number)).take(wanted).collect();

        let mut progress = Progress::new(numbers.len() as u64);
        let mut positions = 0;
        let work = |searcher: &mut Option<Searcher>, index: u64| {
            let opening = numbers[index as usize];
            let lead_in = self.openings.lead_in(opening.into());
            play(searcher.get_or_insert_with(new_searcher), opening, lead_in, self.limits)
        };
        jobs::run(0..numbers.len() as u64, self.threads, work, |record| {
            record.write(&mut file)?;
            positions += record.scores.len();
            progress.advance(format!("{positions} positions"));
            Ok(ControlFlow::Continue(()))
        })?;
        progress.print(&format!("Added {} games with {positions} positions", numbers.len()));
        Ok(())
    }
}

fn play(searcher: &mut Searcher, opening: u32, lead_in: (Game, Vec<i16>), limits: Limits) -> Result<Record> {
    searcher.clear();
    let (mut game, mut scores) = lead_in;
    let mut white_scores = Vec::new();
    let winner = loop {
        if let Some(outcome) = game.outcome() {
            break outcome.winner();
        } else if let Some(winner) = agreed_winner(&white_scores) {
            break Some(winner);
        }
        let report = searcher.search(&Request::new(&game, limits), &Signals::default(), |_| {});
        scores.push(centipawns(report.score) as i16);
        white_scores.push(game.position().turn().sign() * centipawns(report.score));
        game.play(report.best_move().expect("the game is not over"))?;
    };
    let white_half_points = winner.map_or(1, |winner| if winner == Color::White { 2 } else { 0 });
    Ok(Record { opening, game, scores, white_half_points })
}
