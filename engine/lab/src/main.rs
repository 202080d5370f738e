//! The lab: tools for measuring the engine. General match tools do not know the sacrifice.

mod jobs;
mod ladder;
mod matches;
mod openings;

use std::process::ExitCode;

use clap::Parser;

/// Tools for measuring and improving the Hoplite engine.
#[derive(Parser)]
enum Command {
    /// Play two UCI engines against each other, in pairs of games with colours swapped
    Match(matches::Options),
    /// Play each level against the one below
    Ladder(ladder::Options),
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Match(options) => matches::run(&options),
        Command::Ladder(options) => ladder::run(&options),
    };
    result.map(|()| ExitCode::SUCCESS).unwrap_or_else(|error| {
        eprintln!("lab: {error:#}");
        ExitCode::FAILURE
    })
}
