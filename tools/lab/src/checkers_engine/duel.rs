//! Plays the top level against another program or network, from every ballot in turn.

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result};
use checkers::search::Searcher;
use checkers::{Game, Move, Position, theory};
use engine::Color;
use engine::search::{Level, Limits};
use fastrand::Rng;

use super::files::{TablesFolder, read_network};
use super::{adjudication, engine_move};
use crate::jobs;
use crate::matches::{Played, play_pairs};
use crate::referee::{Choice, play_out};

#[derive(clap::Args)]
pub struct Options {
    /// The opposing program. For each move it reads a line with its time in milliseconds and the moves so
    /// far, and prints its move
    #[arg(long, required_unless_present = "network", conflicts_with_all = ["network", "nodes"])]
    program: Option<PathBuf>,
    /// Oppose this same engine with another network, instead of a program
    #[arg(long)]
    network: Option<PathBuf>,
    #[arg(long, default_value_t = 300)]
    games: u64,
    /// The milliseconds for each move
    #[arg(long, default_value_t = 100)]
    millis: u64,
    /// The nodes for each move, instead of a time
    #[arg(long)]
    nodes: Option<u64>,
    #[command(flatten)]
    tables: TablesFolder,
}

/// Plays the match. A game that reaches a position of the endgame tables ends with the tables' result.
pub fn run(options: &Options) -> Result<()> {
    let tables = options.tables.open();
    let mut ballots = theory::ballots();
    Rng::with_seed(1).shuffle(&mut ballots);
    let network = options.network.as_deref().map(read_network).transpose()?;
    let limits = options.nodes.map_or(Limits::time(Duration::from_millis(options.millis)), Limits::nodes);
    let tally = play_pairs(0..options.games.div_ceil(2), jobs::all_cores(), None, |pair, color: Color| {
        let mut game = Game::new(Position::START);
        ballots[pair as usize % ballots.len()].iter().try_for_each(|&mv| game.play(mv))?;
        let mut searchers = [Searcher::new(16), Searcher::with_network(16, network.clone())];
        searchers.iter_mut().for_each(|searcher| searcher.tables = tables.clone());
        let mut program = options.program.as_ref().map(Program::start).transpose()?;
        let verdict = play_out(
            &mut game,
            |game, _| adjudication::by_tables(game.position(), &tables),
            |game| {
                let is_opponents_turn = game.position().turn() != color;
                match &mut program {
                    Some(program) if is_opponents_turn => {
                        program.choose(game, options.millis).map(Choice::unscored)
                    }
                    _ => engine_move(
                        &mut searchers[usize::from(is_opponents_turn)],
                        Level::TOP,
                        pair,
                        game,
                        limits,
                    ),
                }
            },
        )?;
        Ok(Played::by(color, verdict))
    })?;
    println!("{}", tally.summary(None));
    Ok(())
}

struct Program(Child);

impl Program {
    fn start(path: &PathBuf) -> Result<Program> {
        let child = Command::new(path).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        child.map(Program).with_context(|| format!("cannot run {}", path.display()))
    }

    fn choose(&mut self, game: &Game, millis: u64) -> Result<Move> {
        let moves = Vec::from_iter(game.moves().iter().map(Move::to_string)).join(" ");
        let mut answer = String::new();
        let (input, output) =
            self.0.stdin.as_mut().zip(self.0.stdout.as_mut()).context("the program has no pipes")?;
        input.write_all(format!("{millis} {moves}\n").as_bytes())?;
        BufReader::new(output).read_line(&mut answer)?;
        game.position()
            .parse_move(answer.trim())
            .with_context(|| format!("the program played {answer:.40?} after {moves}"))
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        _ = self.0.kill().and_then(|()| self.0.wait());
    }
}
