//! The scenarios of the latency benchmark. Any refused or failed request ends the benchmark.

use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serde_json::{Value, json};

use crate::client::{Snapshot, Subscription};
use crate::script;
use crate::server::Server;
use crate::timings::Timings;

/// The result of [`friend_games`].
pub struct Played {
    /// The time until each move was acknowledged.
    pub timings: Timings,
    /// Each game's id, and the number of moves that were acknowledged in it.
    pub games: Vec<(String, usize)>,
}

fn timed<T>(work: impl FnOnce() -> Result<T>) -> Result<Duration> {
    let began = Instant::now();
    work()?;
    Ok(began.elapsed())
}

/// Runs `work` for each item on a thread of its own.
pub fn in_parallel<I: Send, T: Send>(
    items: impl IntoIterator<Item = I>,
    work: impl Fn(I) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let work = &work;
    thread::scope(|scope| {
        let threads = Vec::from_iter(items.into_iter().map(|item| scope.spawn(move || work(item))));
        threads.into_iter().map(|thread| thread.join().expect("a player does not panic")).collect()
    })
}

/// Fills the server's search pool with games between slow engines, two for each core. Returns each game's id
/// and subscription. A game goes on only while its subscription is open.
pub fn fill_the_pool(server: &Server) -> Result<Vec<(String, Subscription)>> {
    let client = server.client();
    let slow = json!({"custom": {"depth": 100, "millis": 60_000}});
    let games = 0..2 * thread::available_parallelism()?.get();
    let start = |_| {
        let id = client.new_game(slow.clone(), slow.clone(), Value::Null)?.id;
        let subscription = client.follow(&id)?;
        Ok((id, subscription))
    };
    games.map(start).collect()
}

pub fn delete(server: &Server, games: &[(String, Subscription)]) -> Result<()> {
    let owner = server.owner()?;
    for (id, _) in games {
        owner.post("delete", json!({"id": id}))?;
    }
    Ok(())
}

/// Times synced writes of one page to the server's disk while `work` runs. Storing a move cannot be
/// faster than such a write.
pub fn beside_plain_writes<T>(server: &Server, work: impl FnOnce() -> Result<T>) -> Result<(T, Timings)> {
    let mut file = tempfile::tempfile_in(server.data.path())?;
    let is_done = AtomicBool::new(false);
    thread::scope(|scope| {
        let writes = scope.spawn(|| {
            let mut durations = Vec::new();
            while !is_done.load(Ordering::Relaxed) {
                thread::sleep(Duration::from_millis(100));
                durations.push(timed(|| {
                    file.write_all(&[1; 4096])?;
                    Ok(file.sync_data()?)
                })?);
            }
            anyhow::Ok(Timings::from_iter(durations))
        });
        let result = work();
        is_done.store(true, Ordering::Relaxed);
        Ok((result?, writes.join().expect("writing does not panic")?))
    })
}

/// Plays timed games between two guests, each of whom receives every move on a socket. The games start at
/// random moments within one `interval`, and are left unfinished. A move is timed from when it was due to
/// be sent, so a slow answer also counts against the moves that it delays.
pub fn friend_games(server: &Server, games: usize, plies: usize, interval: Duration) -> Result<Played> {
    let set_up = |number: usize| {
        let players = [server.client(), server.client()];
        let id = players[0].new_game(json!("human"), json!("open"), json!({"base": 3_600}))?.id;
        players[1].post("join", json!({"id": id}))?;
        let sockets = [players[0].follow(&id)?, players[1].follow(&id)?];
        Ok((number as u64, id, players, sockets, script::moves(plies, number as u64)))
    };
    let ready_games: Vec<_> = (0..games).map(set_up).collect::<Result<_>>()?;
    let start = Instant::now() + Duration::from_millis(200);
    let results = in_parallel(ready_games, |(number, id, players, mut sockets, moves)| {
        let first = start + interval.mul_f64(fastrand::Rng::with_seed(number).f64());
        let mut timings = Vec::new();
        for (ply, code) in moves.iter().enumerate() {
            let due = first + interval * ply as u32;
            thread::sleep(due.saturating_duration_since(Instant::now()));
            players[ply % 2].play(&id, ply, code)?;
            timings.push(due.elapsed());
            for socket in &mut sockets {
                socket.wait_for_ply(ply + 1)?;
            }
        }
        Ok(((id, plies), timings))
    })?;
    let (games, timings): (Vec<_>, Vec<_>) = results.into_iter().unzip();
    Ok(Played { games, timings: timings.into_iter().flatten().collect() })
}

/// Measures the time from sending a move to receiving the engine's reply. All the games run at once, and each
/// player moves without a pause.
pub fn engine_replies(server: &Server, games: usize, level: u8) -> Result<Timings> {
    const MOVES: usize = 15;
    let results = in_parallel(0..games as u64, |number| {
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
            let mut update: Value = serde_json::from_str(&socket.wait_for_ply(game.ply + 2)?)?;
            timings.push(began.elapsed());
            game = serde_json::from_value::<Snapshot>(update["snapshot"].take())?;
        }
        Ok(timings)
    })?;
    Ok(results.into_iter().flatten().collect())
}

/// Times the last move of a game of `ply` plies, by playing it and taking it back many times.
pub fn time_move_at_ply(server: &Server, ply: usize) -> Result<Timings> {
    const REPEATS: usize = 41;
    let client = server.client();
    let moves = script::moves(ply, 0);
    let id = client.new_game(json!("human"), json!("human"), Value::Null)?.id;
    let (last, earlier) = moves.split_last().context("the game has no move")?;
    for (ply, code) in earlier.iter().enumerate() {
        client.play(&id, ply, code)?;
    }
    let replay = |_| {
        let time = timed(|| client.play(&id, ply - 1, last))?;
        client.post("undo", json!({"id": id, "ply": ply}))?;
        Ok(time)
    };
    (0..REPEATS).map(replay).collect()
}

/// Counts the games whose stored number of plies differs from the number that was acknowledged.
pub fn count_games_with_lost_moves(server: &Server, games: &[(String, usize)]) -> Result<usize> {
    let client = server.client();
    let mut count = 0;
    for (id, acknowledged) in games {
        if client.post_for_snapshot("game", json!({"id": id}))?.ply != *acknowledged {
            count += 1;
        }
    }
    Ok(count)
}
