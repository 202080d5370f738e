//! Measures a server's latency and memory on loopback. Each figure stands beside a plain write to
//! the same disk, or beside the server's own figure under less load.

mod client;
mod mix;
mod scenarios;
mod script;
mod server;
mod timings;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Parser;

use server::Server;

/// Puts a Hoplite server under load. Memory is read from /proc, so it needs Linux.
#[derive(Parser)]
struct Options {
    /// The hoplite binary
    #[arg(default_value = "target/release/hoplite")]
    binary: PathBuf,
    /// Games between friends that run at once
    #[arg(long, default_value_t = 200)]
    games: usize,
    /// How long they run, at a move a second each
    #[arg(long, default_value_t = 60)]
    seconds: usize,
    /// Games against the engine that run at once
    #[arg(long, default_value_t = 50)]
    engine_games: usize,
    /// The level in those games
    #[arg(long, default_value_t = 5)]
    level: u8,
    /// Games in the library during the mixed load
    #[arg(long, default_value_t = 120_000)]
    library: usize,
    /// Run only the mixed load
    #[arg(long)]
    only_mixed: bool,
}

fn main() -> Result<()> {
    let options = Options::parse();
    if !options.only_mixed {
        games_alone(&options)?;
    }
    games_beside_other_work(&options)
}

fn games_alone(options: &Options) -> Result<()> {
    let Options { games, seconds, engine_games, level, .. } = *options;
    let mut server = Server::start(options.binary.clone())?;
    server.client().page("/")?;
    println!("memory when idle: {:.0} MB", server.megabytes("VmRSS")?);

    let hogs = scenarios::fill_the_pool(&server)?;
    let (played, sync) = scenarios::beside_plain_writes(&server, || {
        scenarios::friends(&server, games, seconds, Duration::from_secs(1))
    })?;
    println!("a move in {games} games, with the pool full: {}", played.timings);
    println!(
        "a synced write in the same run: {sync}; the move's p99 is {:.1} times its own",
        played.timings.at(99) / sync.at(99)
    );
    println!("memory at its peak under that load: {:.0} MB", server.megabytes("VmHWM")?);
    server.forget_peak()?;
    let mut all = played.games;
    for _ in 1..10 {
        all.extend(scenarios::friends(&server, games, 10, Duration::from_millis(300))?.games);
    }
    let peak = server.megabytes("VmHWM")?;
    let after = server.megabytes("VmRSS")?;
    println!("memory over ten times as many games: {peak:.0} MB at its peak, {after:.0} MB after");
    scenarios::delete(&server, &hogs)?;

    println!(
        "a reply in {engine_games} games at level {level}: {}",
        scenarios::engine_replies(&server, engine_games, level)?
    );
    let [short, long] =
        [100, 1_000].map(|ply| scenarios::move_at(&server, ply).map(|timings| timings.at(50)));
    let short = short?;
    let long = long?;
    println!(
        "a move at ply 100: {short:.2} ms; at ply 1,000: {long:.2} ms, {:.1} times as long",
        long / short
    );

    server.kill_and_restart()?;
    let lost = scenarios::count_lost(&server, &all)?;
    println!("games that lost a move to a kill: {lost} of {}", all.len());
    ensure!(lost == 0, "acknowledged moves were lost");
    Ok(())
}

fn games_beside_other_work(options: &Options) -> Result<()> {
    let server = Server::start(options.binary.clone())?;
    mix::import(&server.owner()?, &mix::games(options.library))?;
    let _hogs = scenarios::fill_the_pool(&server)?;
    let play = || scenarios::friends(&server, options.games, options.seconds, Duration::from_secs(1));
    let alone = play()?.timings;
    let (mixed, rounds) = mix::beside(&server, play)?;
    println!("a move with {} games in the library and the pool full: {alone}", options.library);
    println!(
        "the same beside all other work: {}; the p99 is {:.1} times as long",
        mixed.timings,
        mixed.timings.at(99) / alone.at(99)
    );
    let rounds = Vec::from_iter(rounds.iter().map(|(name, count)| format!("{name} {count}")));
    println!("that work, in which no engine lost on time: {}", rounds.join(", "));
    println!("memory at its peak under that load: {:.0} MB", server.megabytes("VmHWM")?);
    Ok(())
}
