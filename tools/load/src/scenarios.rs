//! The loads. Any refused or failed request ends the benchmark.

use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serde_json::{Value, json};

use crate::client::{Follower, Snapshot};
use crate::script;
use crate::server::Server;
use crate::timings::Timings;

pub struct Played {
    pub timings: Timings,
    /// Each game's id, and the moves that were acknowledged in it.
    pub games: Vec<(String, usize)>,
}

fn timed<T>(work: impl FnOnce() -> Result<T>) -> Result<Duration> {
    let began = Instant::now();
    work().map(|_| began.elapsed())
}

/// Runs `work` for each item on a thread of its own.
fn at_once<I: Send, T: Send>(
    items: impl IntoIterator<Item = I>,
    work: impl Fn(I) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let work = &work;
    thread::scope(|scope| {
        let threads = Vec::from_iter(items.into_iter().map(|item| scope.spawn(move || work(item))));
        threads.into_iter().map(|thread| thread.join().expect("a player does not panic")).collect()
    })
}

/// Starts twice as many games of long searches as there are cores. They go on while they are followed.
pub fn fill_the_pool(server: &Server) -> Result<Vec<(String, Follower)>> {
    let client = server.client();
    let slow = json!({"custom": {"depth": 100, "millis": 60_000}});
    let games = 0..2 * thread::available_parallelism()?.get();
    let start = |_| {
        let id = client.new_game(slow.clone(), slow.clone(), Value::Null)?.id;
        client.follow(&id).map(|follower| (id, follower))
    };
    games.map(start).collect()
}

pub fn delete(server: &Server, games: &[(String, Follower)]) -> Result<()> {
    games.iter().try_for_each(|(id, _)| server.owner()?.post("delete", json!({"id": id})).map(drop))
}

/// Times synced writes of one page to the server's disk while `work` runs. No stored move can beat them.
pub fn beside_plain_writes<T>(server: &Server, work: impl FnOnce() -> Result<T>) -> Result<(T, Timings)> {
    let mut file = tempfile::tempfile_in(server.data.path())?;
    let is_done = AtomicBool::new(false);
    thread::scope(|scope| {
        let writes = scope.spawn(|| {
            let write = || {
                thread::sleep(Duration::from_millis(100));
                timed(|| Ok(file.write_all(&[1; 4096]).and_then(|()| file.sync_data())?))
            };
            std::iter::repeat_with(write)
                .take_while(|_| !is_done.load(Ordering::Relaxed))
                .collect::<Result<Timings>>()
        });
        let result = work();
        is_done.store(true, Ordering::Relaxed);
        Ok((result?, writes.join().expect("writing does not panic")?))
    })
}

/// Timed games between two visitors, each of whom has a socket open and hears every move. The games
/// start at random moments within one interval, and are left unfinished. A move is timed from when it
/// was due.
pub fn friends(server: &Server, games: usize, plies: usize, interval: Duration) -> Result<Played> {
    let seat = |number: usize| {
        let players = [server.client(), server.client()];
        let id = players[0].new_game(json!("human"), json!("open"), json!({"base": 3_600}))?.id;
        players[1].post("join", json!({"id": id}))?;
        let sockets = [players[0].follow(&id)?, players[1].follow(&id)?];
        Ok((number as u64, id, players, sockets, script::moves(plies, number as u64)))
    };
    let seated: Vec<_> = (0..games).map(seat).collect::<Result<_>>()?;
    let start = Instant::now() + Duration::from_millis(200);
    let results = at_once(seated, |(number, id, players, mut sockets, moves)| {
        let first = start + interval.mul_f64(fastrand::Rng::with_seed(number).f64());
        let mut timings = Vec::new();
        for (ply, code) in moves.iter().enumerate() {
            let due = first + interval * ply as u32;
            thread::sleep(due.saturating_duration_since(Instant::now()));
            players[ply % 2].play(&id, ply, code)?;
            timings.push(due.elapsed());
            sockets.iter_mut().try_for_each(|socket| socket.until(ply + 1).map(drop))?;
        }
        Ok(((id, plies), timings))
    })?;
    let (games, timings): (Vec<_>, Vec<_>) = results.into_iter().unzip();
    Ok(Played { games, timings: timings.into_iter().flatten().collect() })
}

/// From sending a move to hearing the engine's, in games that all move as soon as they can.
pub fn engine_replies(server: &Server, games: usize, level: u8) -> Result<Timings> {
    const MOVES: usize = 15;
    let results = at_once(0..games as u64, |number| {
        let client = server.client();
        let mut rng = fastrand::Rng::with_seed(number);
        let mut timings = Vec::new();
        let mut game = client.new_game(json!("human"), json!({"level": level}), Value::Null)?;
        let mut socket = client.follow(&game.id)?;
        while let Some(mv) = rng.choice(&game.legal).filter(|_| timings.len() < MOVES) {
            let began = Instant::now();
            if !client.play(&game.id, game.ply, &mv.code)?.contains("\"outcome\":\"ongoing\"") {
                break;
            }
            let mut update: Value = serde_json::from_str(&socket.until(game.ply + 2)?)?;
            timings.push(began.elapsed());
            game = serde_json::from_value::<Snapshot>(update["snapshot"].take())?;
        }
        Ok(timings)
    })?;
    Ok(results.into_iter().flatten().collect())
}

/// One move of a long game, played and taken back again and again.
pub fn move_at(server: &Server, ply: usize) -> Result<Timings> {
    const REPEATS: usize = 41;
    let client = server.client();
    let moves = script::moves(ply, 0);
    let id = client.new_game(json!("human"), json!("human"), Value::Null)?.id;
    let (last, earlier) = moves.split_last().context("the game has no move")?;
    earlier.iter().enumerate().try_for_each(|(ply, code)| client.play(&id, ply, code).map(drop))?;
    let replay = |_| {
        let time = timed(|| client.play(&id, ply - 1, last))?;
        client.post("undo", json!({"id": id, "ply": ply})).map(|_| time)
    };
    (0..REPEATS).map(replay).collect()
}

pub fn count_lost(server: &Server, games: &[(String, usize)]) -> Result<usize> {
    let client = server.client();
    games
        .iter()
        .map(|(id, plies)| Ok(usize::from(client.call("game", json!({"id": id}))?.ply != *plies)))
        .sum()
}
