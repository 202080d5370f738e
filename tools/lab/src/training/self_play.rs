//! Self-play: the engine plays itself from random openings, and every position keeps its score.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use engine::eval::Evaluation;
use engine::search::{Limits, Request, Searcher, Signals};
use engine::{Color, Game, Position, Variant};

use super::network;
use super::records::{self, Record};
use crate::adjudication::{agreed_winner, centipawns, is_dead_draw, winner_over_bare_king};
use crate::jobs::{self, Progress};
use crate::openings::{Openings, reset};
use crate::referee::{Choice, Verdict, play_out};

#[derive(clap::Args)]
pub struct Options {
    /// The file for the games. If it exists, the run carries on from where it stopped
    file: PathBuf,
    #[arg(long, default_value_t)]
    variant: Variant,
    /// How many games the file should hold
    #[arg(long, default_value_t = 10_000)]
    games: u32,
    /// Nodes for each move
    #[arg(long, default_value_t = 5_000)]
    nodes: u64,
    /// Finish the depth in which this many nodes are passed, so that no work is lost. Replaces --nodes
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
    /// Open with 4 to 11 random plies that may leave a side three pawns ahead, which suits training
    #[arg(long, conflicts_with = "sound_openings")]
    varied_openings: bool,
    /// Open with 7 to 10 random plies of which few lose much, which trains for real games
    #[arg(long, conflicts_with_all = ["sound_openings", "varied_openings"])]
    plausible_openings: bool,
    #[arg(long, default_value_t = jobs::all_cores())]
    threads: usize,
}

/// Returns limits that finish the depth in which `nodes` are passed, unless that takes ten times as many.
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
        if self.sound_openings {
            Openings::Sound(self.variant)
        } else if self.varied_openings {
            Openings::Varied(self.variant)
        } else if self.plausible_openings {
            Openings::Plausible(self.variant)
        } else {
            Openings::Random(self.variant)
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

/// The settings for filling one file with games.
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
            let searcher = searcher.get_or_insert_with(|| Searcher::new(1));
            let (game, scores) = self.openings.lead_in(opening.into(), searcher);
            let player = Player { evaluation: &self.evaluation, limits: self.limits, cuts_short: false };
            player.finish(searcher, opening, game, scores)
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

/// How the engine plays both sides of a game.
pub struct Player<'a> {
    pub evaluation: &'a Evaluation,
    pub limits: Limits,
    /// Whether dead draws and wins over a bare king are adjudicated, as clear wins always are.
    pub cuts_short: bool,
}

impl Player<'_> {
    /// Plays a game to its end. `scores` holds the mover's score for each move that the game already has.
    pub fn finish(
        &self,
        searcher: &mut Searcher,
        opening: u32,
        mut game: Game,
        mut scores: Vec<i16>,
    ) -> Result<Record> {
        reset(searcher, self.evaluation.clone());
        let verdict = play_out(
            &mut game,
            |game, white_scores| self.adjudicate(game.position(), white_scores),
            |game| {
                let report = searcher.search(&Request::new(game, self.limits), &Signals::default(), |_| {});
                let score = centipawns(report.score);
                scores.push(score as i16);
                Ok(Choice { mv: report.best_move().expect("the game is not over"), score: Some(score) })
            },
        )?;
        Ok(Record { opening, game, scores, white_half_points: verdict.half_points(Color::White) })
    }

    fn adjudicate(&self, position: &Position, white_scores: &[i32]) -> Option<Verdict> {
        if let Some(winner) = agreed_winner(white_scores) {
            Some(Verdict::Win(winner))
        } else if !self.cuts_short {
            None
        } else if let Some(winner) = winner_over_bare_king(position, white_scores) {
            Some(Verdict::Win(winner))
        } else {
            is_dead_draw(position, white_scores).then_some(Verdict::Draw)
        }
    }
}
