//! Checks the puzzles in a file: by a deeper search of every step, or against another engine's first move.

use std::ops::ControlFlow;
use std::time::Duration;

use anyhow::{Result, bail};
use arbiter::Game;
use arbiter::chess::up_to;
use coach::StoredPuzzle;
use model::Theme;

use super::solution::Solver;
use super::{PuzzleFile, read, shots};
use crate::jobs::{self, Progress};
use crate::matches::{Player, Spec};

const TIMEOUT: Duration = Duration::from_secs(300);

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    file: PuzzleFile,
    /// Check only the puzzles that are rated at least this high
    #[arg(long, default_value_t = 0)]
    min_rating: u32,
    /// Check only one puzzle in this many
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    every: u32,
    /// Ask this UCI engine for each first move, as PATH[,Option=value...] [default: search every step with Hoplite]
    #[arg(long)]
    against: Option<Spec>,
    /// Nodes for each move that is checked
    #[arg(long, default_value_t = 2_000_000)]
    nodes: u64,
    #[arg(long, default_value_t = jobs::all_cores())]
    threads: usize,
}

/// One thread's engines, which start when they are first needed.
#[derive(Default)]
struct Checker {
    solver: Option<Solver>,
    other_engine: Option<Player>,
}

impl Checker {
    /// Says what is wrong with a puzzle, if anything.
    fn flaw(
        &mut self,
        StoredPuzzle { solution, themes, .. }: &StoredPuzzle,
        options: &Options,
    ) -> Result<Option<String>> {
        let unclear_ply = match (solution, &options.against) {
            (Game::Chess(solution), None) => {
                let solver = self.solver.get_or_insert_with(|| Solver::new(options.nodes));
                solver.first_unclear_ply(solution, themes.contains(&Theme::Defence))
            }
            (Game::Checkers(solution), None) => shots::first_unclear_ply(solution, options.nodes),
            (Game::Chess(solution), Some(spec)) => {
                let player = self
                    .other_engine
                    .take()
                    .map_or_else(|| Player::start(spec, solution.position().variant()), Ok)?;
                let limits = format!("nodes {}", options.nodes);
                let (mv, _) =
                    self.other_engine.insert(player).choose(&up_to(solution, 0), &limits, TIMEOUT)?;
                return Ok((mv != solution.moves()[0]).then(|| format!("the other engine plays {mv}")));
            }
            (Game::Checkers(_), Some(_)) => bail!("--against needs puzzles of chess"),
        };
        Ok(unclear_ply.map(|ply| format!("move {} is not clearly best", ply / 2 + 1)))
    }
}

pub fn run(options: &Options) -> Result<()> {
    let all = read(&options.file.path(), options.file.variant)?;
    let rated = all.into_iter().filter(|puzzle| puzzle.rating >= options.min_rating);
    let puzzles = Vec::from_iter(rated.step_by(options.every as usize));
    let mut progress = Progress::new(puzzles.len() as u64);
    let mut unsound = 0;
    let work = |checker: &mut Checker, index: u64| {
        let puzzle = &puzzles[index as usize];
        Ok(checker.flaw(puzzle, options)?.map(|flaw| format!("{}: {flaw}", puzzle.id)))
    };
    jobs::run(0..puzzles.len() as u64, options.threads, work, |message| {
        if let Some(message) = message {
            progress.print(&message);
            unsound += 1;
        }
        progress.advance(String::new());
        Ok(ControlFlow::Continue(()))
    })?;
    progress.print(&format!("{} of {} puzzles hold", puzzles.len() - unsound, puzzles.len()));
    Ok(())
}
