//! The lab: tools for measuring and improving the engine. General match tools do not know the sacrifice.

mod adjudication;
mod book;
mod characters;
mod checkers_engine;
mod findings;
mod jobs;
mod ladder;
mod matches;
mod openings;
mod puzzles;
mod referee;
mod review;
mod starts;
mod theory;
mod training;

use std::process::ExitCode;

use clap::Parser;

use training::{generate, learn, network, self_play, tuner};

/// Tools for measuring and improving the Hoplite engine.
#[derive(Parser)]
enum Command {
    /// Play two UCI engines against each other, in pairs of games with colours swapped
    Match(matches::Options),
    /// Play each level against the one below
    Ladder(ladder::Options),
    /// Measure the levels' variety, tastes and strength
    #[command(subcommand)]
    Characters(characters::Command),
    /// Score the named chess openings, for the levels' book
    Book(book::Options),
    /// Record games of the engine against itself, for training
    SelfPlay(self_play::Options),
    /// Play training games of both variants into a folder, until stopped
    Generate(generate::Options),
    /// Train a network on self-play games
    Train(network::Options),
    /// Alternate self-play and training, starting from nothing or from a network
    Learn(learn::Options),
    /// Fit the hand-written evaluation's weights to self-play games
    Tune(tuner::Options),
    /// Summarise self-play games: results, the use of the sacrifice, and the pieces' worth
    Findings(findings::Options),
    /// Mine puzzles from self-play games, and check each by a deeper search
    Puzzles(puzzles::Options),
    /// Check the puzzles by a deeper search, or against another engine
    CheckPuzzles(puzzles::check::Options),
    /// Rate the puzzles again, by which levels solve them
    RatePuzzles(puzzles::PuzzleFile),
    /// Compare the review's verdicts with another engine's
    Review(review::Options),
    /// Grow the opening theory, check it, or list its traps
    #[command(subcommand)]
    Theory(theory::Command),
    /// Find the level starts of sacrifice chess, or check them by self-play
    #[command(subcommand)]
    Starts(starts::Command),
    /// Train and measure the checkers engine
    #[command(subcommand)]
    Checkers(checkers_engine::Command),
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Match(options) => matches::run(&options),
        Command::Ladder(options) => ladder::run(&options),
        Command::Characters(command) => characters::run(&command),
        Command::Book(options) => book::run(&options),
        Command::SelfPlay(options) => self_play::run(&options),
        Command::Generate(options) => generate::run(&options),
        Command::Puzzles(options) => puzzles::run(&options),
        Command::CheckPuzzles(options) => puzzles::check::run(&options),
        Command::RatePuzzles(file) => puzzles::rate_again(&file),
        Command::Review(options) => review::run(&options),
        Command::Checkers(command) => checkers_engine::run(&command),
        Command::Theory(command) => theory::run(&command),
        Command::Starts(command) => starts::run(&command),
        Command::Train(options) => network::run(&options),
        Command::Learn(options) => learn::run(&options),
        Command::Tune(options) => tuner::run(&options),
        Command::Findings(options) => findings::run(&options),
    };
    if let Err(error) = result {
        eprintln!("lab: {error:#}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
