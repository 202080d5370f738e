//! Benchmarks of a server on loopback: its latency under load, a club's tournament, and how the time of each route grows
//! with the stored data.

mod client;
mod club_night;
mod latency;
mod mix;
mod routes;
mod scenarios;
mod script;
mod server;
mod timings;

use clap::{Parser, Subcommand};

/// Puts a Hoplite server under load. Memory use is read from /proc, so this program needs Linux.
#[derive(Parser)]
#[command(args_conflicts_with_subcommands = true)]
struct Options {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    latency: latency::Options,
}

#[derive(Subcommand)]
enum Command {
    /// Time every route and page on a small data directory and on one ten times as large
    Routes(routes::Options),
    /// Time the moves of a large tournament, without walls and with them
    Club(club_night::Options),
}

fn main() -> anyhow::Result<()> {
    let options = Options::parse();
    match &options.command {
        Some(Command::Routes(options)) => routes::run(options),
        Some(Command::Club(options)) => club_night::run(options),
        None => latency::run(&options.latency),
    }
}
