//! Training and measuring the checkers engine. That engine has no protocol, so its games are played in this process.

mod adjudication;
mod duel;
mod files;
mod learn;
mod tables;

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use checkers::search::Searcher;
use checkers::{Game, Move, Position};
use engine::search::{Level, Limits, Signals};
use engine::{Color, Variant};

use crate::jobs;
use crate::ladder;
use crate::matches::{Played, Tally, play_pairs};
use crate::referee::{Choice, play_out};
use files::TablesFolder;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play each level against the one below
    Ladder {
        /// Games for each pair of levels
        #[arg(long, default_value_t = 100)]
        games: u64,
        /// The top level's nodes for each move. The other levels stop sooner by themselves
        #[arg(long, default_value_t = 200_000)]
        nodes: u64,
        /// The first level to measure
        #[arg(long, default_value_t = 1)]
        from: usize,
    },
    /// Play one level against another
    Match {
        level: i64,
        opponent: i64,
        #[arg(long, default_value_t = 100)]
        games: u64,
        /// The most time for a move
        #[arg(long, default_value_t = 100)]
        millis: u64,
        /// The position that every game starts from [default: the usual start]
        #[arg(long, value_parser = Position::from_fen)]
        fen: Option<Position>,
    },
    /// Time the move generator, and the chess generator beside it
    Perft,
    /// Play the top level against another program or network, from the ballots
    Duel(duel::Options),
    /// Self-play and training in turn, from nothing or from a network
    Learn(learn::Options),
    /// Build the endgame tables, count their positions, and play out some that are won
    Tables {
        #[command(flatten)]
        folder: TablesFolder,
        #[arg(long, default_value_t = 300)]
        games: usize,
    },
}

pub fn run(command: &Command) -> Result<()> {
    match *command {
        Command::Ladder { games, nodes, from } => ladder::measure(from, |level, below| {
            play([level, below], games, Position::START, Limits::nodes(nodes))
        }),
        Command::Match { level, opponent, games, millis, fen } => {
            let levels = [level.try_into()?, opponent.try_into()?];
            let limits = Limits::time(Duration::from_millis(millis));
            println!("{}", play(levels, games, fen.unwrap_or(Position::START), limits)?.summary(None));
            Ok(())
        }
        Command::Duel(ref options) => duel::run(options),
        Command::Learn(ref options) => learn::run(options),
        Command::Tables { ref folder, games } => tables::run(folder, games),
        Command::Perft => {
            let checkers = best_rate(|| Position::START.perft(12));
            let chess = best_rate(|| engine::Position::start(Variant::Chess).perft(6));
            println!(
                "checkers {checkers:.0}, chess {chess:.0} million leaves a second: {:.2}",
                checkers / chess
            );
            Ok(())
        }
    }
}

/// Millions of leaves a second, in the best of three runs.
fn best_rate(perft: fn() -> u64) -> f64 {
    let rate = |_| {
        let began = Instant::now();
        perft() as f64 / began.elapsed().as_secs_f64() / 1e6
    };
    (0..3).map(rate).fold(0.0, f64::max)
}

fn play(levels: [Level; 2], games: u64, start: Position, limits: Limits) -> Result<Tally> {
    play_pairs(0..games.div_ceil(2), jobs::all_cores(), None, |pair, color: Color| {
        let mut game = Game::new(start);
        let mut rng = fastrand::Rng::with_seed(2 * pair + color.index() as u64);
        let mut searcher = Searcher::new(if levels.contains(&Level::TOP) { 16 } else { 0 });
        let verdict = play_out(
            &mut game,
            |_, _| None,
            |game| {
                let level = if game.position().turn() == color { levels[0] } else { levels[1] };
                engine_move(&mut searcher, level, rng.u64(..), game, limits)
            },
        )?;
        Ok(Played::by(color, verdict))
    })
}

fn engine_move(
    searcher: &mut Searcher,
    level: Level,
    seed: u64,
    game: &Game,
    limits: Limits,
) -> Result<Choice<Move>> {
    let mv = searcher.play(level, seed, game, limits, &Signals::default());
    mv.map(Choice::unscored).context("the engine found no move")
}
