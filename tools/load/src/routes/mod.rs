//! Times every route and page on a small data directory and on one ten times as large. A ratio well above 1
//! shows a route whose work grows with the stored data. To add a route, add a row in `table.rs`.

mod actions;
mod club;
mod fill;
mod fixture;
mod report;
mod route;
mod studies;
mod table;

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use crate::server::Server;
use crate::timings::Timings;
use fixture::Fixture;
use report::{Comparison, Measurement};
use route::Route;

/// The large data directory holds this many times the data of the small one.
const GROWTH: usize = 10;

/// The engine replies without a pause, an absent player's game can be claimed at once, and no endgame
/// tables are built in the background.
const SERVER_OPTIONS: &[&str] = &["--pace", "0", "--grace", "0", "--endgame-tables", "0"];

#[derive(clap::Args)]
pub struct Options {
    /// The hoplite binary
    #[arg(default_value = "target/release/hoplite")]
    binary: PathBuf,
    /// Games in the small data directory, a multiple of 100
    #[arg(long, default_value_t = 500)]
    games: usize,
    /// How often each route is timed on each server
    #[arg(long, default_value_t = 15, value_parser = clap::value_parser!(u16).range(1..))]
    rounds: u16,
    /// Time only the routes whose name contains this word
    #[arg(long, value_name = "WORD")]
    only: Option<String>,
    /// Keep the two data directories, and print where they are
    #[arg(long)]
    keep: bool,
}

/// Prints the table of ratios. Returns an error afterwards if any route failed.
pub fn run(options: &Options) -> Result<()> {
    ensure!(
        options.games > 0 && options.games.is_multiple_of(fill::BATCH_GAMES),
        "--games must be a positive multiple of {}",
        fill::BATCH_GAMES
    );
    let word = options.only.as_deref().unwrap_or_default();
    let mut routes = table::routes();
    routes.retain(|route| route.name().contains(word));
    ensure!(!routes.is_empty(), "no route has '{word}' in its name");

    let sizes = [options.games, GROWTH * options.games];
    let small = start_and_fill(options, sizes[0])?;
    let large = start_and_fill(options, sizes[1])?;

    let mut comparisons = Vec::new();
    let mut failures = Vec::new();
    for route in &routes {
        match compare(route, [&small, &large], options.rounds) {
            Ok(comparison) => comparisons.push(comparison),
            Err(error) => failures.push(format!("FAILED  {}: {error:#}", route.name())),
        }
        for fixture in [&small, &large] {
            if let Err(error) = fixture.delete_scratch_games() {
                failures.push(format!("FAILED  cleaning up after {}: {error:#}", route.name()));
            }
        }
    }
    print!("{}", report::table(comparisons, sizes));
    for failure in &failures {
        println!("{failure}");
    }
    ensure!(failures.is_empty(), "{} of {} routes failed", failures.len(), routes.len());
    Ok(())
}

fn start_and_fill(options: &Options, games: usize) -> Result<Fixture> {
    let began = Instant::now();
    let mut server = Server::start(&options.binary, SERVER_OPTIONS)?;
    if options.keep {
        server.data.disable_cleanup(true);
        eprintln!("The data directory for {games} games is {}", server.data.path().display());
    }
    let owner = server.owner()?;
    fill::fill(&server, &owner, games).context("cannot fill the data directory")?;
    let fixture = Fixture::new(server, owner, games).context("cannot store the sample data")?;
    eprintln!("Stored {games} games in {:.1} s", began.elapsed().as_secs_f64());
    Ok(fixture)
}

/// Times a route on the two servers in turn, so that a change in the machine's load affects both alike.
fn compare(route: &Route, fixtures: [&Fixture; 2], rounds: u16) -> Result<Comparison> {
    // The first request fills the caches, and is not counted.
    for fixture in fixtures {
        route.time(fixture)?;
    }
    let mut samples = [Vec::new(), Vec::new()];
    for _ in 0..rounds {
        for (fixture, samples) in fixtures.iter().zip(&mut samples) {
            samples.push(route.time(fixture)?);
        }
    }
    let [small, large] = samples.map(|samples| {
        let timings = Timings::from_iter(samples.iter().map(|sample| sample.duration));
        Measurement {
            median_millis: timings.percentile_millis(50),
            fastest_millis: timings.percentile_millis(0),
            bytes: samples.last().map_or(0, |sample| sample.bytes),
        }
    });
    Ok(Comparison { name: route.name(), output_grows: route.output_grows, small, large })
}
