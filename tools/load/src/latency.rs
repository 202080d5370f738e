//! Measures a server's latency and memory under load. Each figure is printed beside a baseline: a plain
//! write to the same disk, or the server's own figure under less load.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::server::Server;
use crate::{mix, scenarios};

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// The hoplite binary
    #[arg(default_value = "target/release/hoplite")]
    binary: PathBuf,
    /// Games between friends that run at once
    #[arg(long, default_value_t = 200)]
    games: usize,
    /// Seconds that the games between friends run, each at one move a second
    #[arg(long, default_value_t = 60)]
    seconds: usize,
    /// Games against the engine that run at once
    #[arg(long, default_value_t = 50)]
    engine_games: usize,
    /// The engine's level in the games against it
    #[arg(long, default_value_t = 5)]
    level: u8,
    /// Games in the library during the mixed load
    #[arg(long, default_value_t = 120_000)]
    library: usize,
    /// Run only the mixed load
    #[arg(long)]
    only_mixed: bool,
}

pub fn run(options: &Options) -> Result<()> {
    if !options.only_mixed {
        games_alone(options)?;
    }
    games_beside_other_work(options)
}

fn games_alone(options: &Options) -> Result<()> {
    let Options { games, seconds, engine_games, level, .. } = *options;
    let mut server = Server::start(&options.binary, &[])?;
    server.client().get("/")?;
    println!("memory when idle: {:.0} MB", server.current_megabytes()?);

    let long_searches = scenarios::fill_the_pool(&server)?;
    let (played, writes) = scenarios::beside_plain_writes(&server, || {
        scenarios::friend_games(&server, games, seconds, Duration::from_secs(1))
    })?;
    println!("a move in {games} games, with the pool full: {}", played.timings);
    println!(
        "a synced write in the same run: {writes}; a move's p99 is {:.1} times a write's",
        played.timings.percentile_millis(99) / writes.percentile_millis(99)
    );
    println!("memory at its peak under that load: {:.0} MB", server.peak_megabytes()?);
    server.reset_peak_memory()?;
    let mut all_games = played.games;
    for _ in 1..10 {
        all_games.extend(scenarios::friend_games(&server, games, 10, Duration::from_millis(300))?.games);
    }
    let peak = server.peak_megabytes()?;
    let after = server.current_megabytes()?;
    println!("memory over ten times as many games: {peak:.0} MB at its peak, {after:.0} MB after");
    scenarios::delete(&server, &long_searches)?;

    println!(
        "a reply in {engine_games} games at level {level}: {}",
        scenarios::engine_replies(&server, engine_games, level)?
    );
    let short = scenarios::time_move_at_ply(&server, 100)?.percentile_millis(50);
    let long = scenarios::time_move_at_ply(&server, 1_000)?.percentile_millis(50);
    println!(
        "a move at ply 100: {short:.2} ms; at ply 1,000: {long:.2} ms, {:.1} times as long",
        long / short
    );

    server.kill_and_restart()?;
    let lost = scenarios::count_games_with_lost_moves(&server, &all_games)?;
    println!("games that lost a move to a kill: {lost} of {}", all_games.len());
    ensure!(lost == 0, "acknowledged moves were lost");
    Ok(())
}

fn games_beside_other_work(options: &Options) -> Result<()> {
    let server = Server::start(&options.binary, &[])?;
    server.owner()?.import(&mix::pgn_file(options.library))?;
    let _long_searches = scenarios::fill_the_pool(&server)?;
    let play = || scenarios::friend_games(&server, options.games, options.seconds, Duration::from_secs(1));
    let alone = play()?.timings;
    let (mixed, rounds) = mix::beside_other_work(&server, play)?;
    println!("a move with {} games in the library and the pool full: {alone}", options.library);
    println!(
        "a move beside all other work: {}; the p99 is {:.1} times as long",
        mixed.timings,
        mixed.timings.percentile_millis(99) / alone.percentile_millis(99)
    );
    let rounds = Vec::from_iter(rounds.iter().map(|(name, count)| format!("{name} {count}")));
    println!("rounds of the other work, in which no engine lost on time: {}", rounds.join(", "));
    println!("memory at its peak under that load: {:.0} MB", server.peak_megabytes()?);
    Ok(())
}
