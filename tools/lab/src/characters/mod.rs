//! Measures levels 2 to 9 as the server plays them, with their books and tastes.

mod between;
mod strength;
mod tastes;
mod variety;

use anyhow::{Context, Result};
use arbiter::{Effort, EngineState};
use engine::search::{Level, Limits, Signals};
use engine::{Game, Move};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Count the different openings that each level plays against the same five moves
    Variety(variety::Options),
    /// Show how often each level plays each kind of move, in the same positions
    Tastes(tastes::Options),
    /// Play each level against the same level of another build
    Strength(strength::Options),
    /// Play the opponent that is rated halfway between two levels against each of them
    Between(between::Options),
}

pub fn run(command: &Command) -> Result<()> {
    match command {
        Command::Variety(options) => variety::run(options),
        Command::Between(options) => between::run(options),
        Command::Tastes(options) => tastes::run(options),
        Command::Strength(options) => strength::run(options),
    }
}

/// The levels that have a character.
fn levels() -> impl Iterator<Item = Level> {
    Level::all().filter(|level| level.taste().is_some())
}

/// Returns the move that a server which was started with this `--seed` would play.
fn choose(level: Level, seed: u64, game: &Game) -> Result<Move> {
    let seed = seed ^ game.position().key();
    let effort = Effort { level: Some(level), seed, ..Effort::plain(Limits::default()) };
    let mv =
        arbiter::Game::from(game.clone()).choose(effort, &mut EngineState::default(), &Signals::default());
    mv.and_then(|mv| mv.as_chess()).context("the level found no move")
}
