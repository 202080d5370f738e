//! The mixed load: every other kind of heavy work that a server does, run at once beside timed games.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use crate::client::Client;
use crate::script;
use crate::server::Server;

/// A position whose many captures make it slow to search.
const QUEENS: &str = "rnbqkbnr/qq2qqq1/2q3q1/8/4Q3/6q1/QQQQNQQQ/RNBQKB1R w - - 5 3";

/// The name of a kind of work, and a function that does one round of it.
type Task<'a> = (&'static str, Box<dyn Fn() -> Result<()> + Sync + 'a>);

/// Returns a PGN file of `count` games, each of 40 plies.
pub fn pgn_file(count: usize) -> String {
    let lines = Vec::from_iter((0..50).map(|seed| script::moves(40, seed).join(" ")));
    let game = |number: usize| {
        format!(
            "[White \"Player {number}\"]\n[Variant \"Sacrifice\"]\n\n{} 1-0\n\n",
            lines[number % lines.len()]
        )
    };
    (0..count).map(game).collect()
}

/// Waits for two of the engine's moves at full strength, with an hour on its clock.
fn slow_moves(client: &Client) -> Result<()> {
    let id = client.new_game(json!("human"), json!({"level": 10}), json!({"base": 3_600}))?.id;
    let mut socket = client.follow(&id)?;
    for (ply, code) in [(0, "g1f3"), (2, "b1c3")] {
        client.play(&id, ply, code)?;
        socket.wait_for_ply(ply + 2)?;
    }
    Ok(())
}

/// Follows a whole game between two engines at full strength, with 30 seconds each.
fn fast_game(client: &Client) -> Result<()> {
    let id = client.new_game(json!({"level": 10}), json!({"level": 10}), json!({"base": 30}))?.id;
    let outcome = client.follow(&id)?.wait_for_outcome()?;
    ensure!(
        outcome != "timeout",
        "the engine lost on time: {}",
        client.post_for_json("game", json!({"id": id}))?["clock"]
    );
    Ok(())
}

pub fn review(client: &Client) -> Result<()> {
    client.review(&client.import_one(&pgn_file(1))?)
}

fn open_on_analysis_board(client: &Client, id: &str) -> Result<()> {
    client.get(&format!("/analysis/{id}"))?;
    client.post("study", json!({"id": id}))?;
    Ok(())
}

/// Repeats each background task on its own thread while `work` runs. Returns the result of `work`, and the
/// number of rounds of each kind of task. A round that is under way when `work` ends is finished and counted.
pub fn beside_other_work<T>(
    server: &Server,
    work: impl FnOnce() -> Result<T>,
) -> Result<(T, Vec<(&'static str, usize)>)> {
    let owner = &server.owner()?;
    let upload = &pgn_file(5_000);
    let many_comments = owner.import_one(&format!("1. e4 {} *", "{a} ".repeat(250_000)))?;
    let many_moves = owner.import_one(&format!("1. e4 ({}) *", "Nf3 Nf6 Ng1 Ng8 ".repeat(12_499)))?;
    for _ in 0..4 {
        owner.new_game(json!({"level": 10}), json!({"level": 10}), Value::Null)?;
    }
    let hour_long = || -> Task { ("hour-long games", Box::new(|| slow_moves(&server.client()))) };
    let fast = || -> Task { ("30-second games", Box::new(|| fast_game(&server.client()))) };
    let by_guest = || -> Task { ("guests' imports", Box::new(|| server.client().import(upload).map(drop))) };
    let tasks: [Task; 13] = [
        hour_long(),
        hour_long(),
        hour_long(),
        fast(),
        fast(),
        by_guest(),
        by_guest(),
        ("the owner's imports", Box::new(|| server.owner()?.import(upload).map(drop))),
        ("reviews", Box::new(|| review(&server.owner()?))),
        (
            "library searches",
            Box::new(|| owner.post("games", json!({"filter": {"text": "nobody"}})).map(drop)),
        ),
        ("games of 250,000 comments", Box::new(|| open_on_analysis_board(owner, &many_comments))),
        ("games of 50,000 moves", Box::new(|| open_on_analysis_board(owner, &many_moves))),
        ("analyses of 15 queens", Box::new(|| owner.analyse(QUEENS))),
    ];
    let is_done = &AtomicBool::new(false);
    thread::scope(|scope| {
        let repeat = |task: &dyn Fn() -> Result<()>| {
            let mut rounds = 0;
            while !is_done.load(Ordering::Relaxed) {
                task()?;
                rounds += 1;
            }
            anyhow::Ok(rounds)
        };
        let threads =
            Vec::from_iter(tasks.iter().map(|(name, task)| (*name, scope.spawn(move || repeat(task)))));
        let result = work();
        is_done.store(true, Ordering::Relaxed);
        let mut counts = Vec::<(&str, usize)>::new();
        for (name, thread) in threads {
            let rounds = thread.join().expect("a task does not panic")?;
            match counts.last_mut().filter(|(last, _)| *last == name) {
                Some((_, count)) => *count += rounds,
                None => counts.push((name, rounds)),
            }
        }
        Ok((result?, counts))
    })
}
