//! The level starts of sacrifice chess: positions a few moves deep in which neither side is ahead.

mod find;
mod kinds;
mod play;

use anyhow::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Add starts to their file, until it has enough of each kind
    Find(find::Options),
    /// Play the engine against itself from the built-in starts, and print White's score
    Play(play::Options),
}

pub fn run(command: &Command) -> Result<()> {
    match command {
        Command::Find(options) => find::run(options),
        Command::Play(options) => play::run(options),
    }
}
