//! Everything else that a server may be asked to do, all at once, beside games on the clock.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use crate::client::Client;
use crate::script;
use crate::server::Server;

const QUEENS: &str = "rnbqkbnr/qq2qqq1/2q3q1/8/4Q3/6q1/QQQQNQQQ/RNBQKB1R w - - 5 3";
const POLL: Duration = Duration::from_millis(100);

/// A name, and one round of that work.
type Chore<'a> = (&'static str, Box<dyn Fn() -> Result<()> + Sync + 'a>);

/// A PGN file of some games, each of 40 plies.
pub fn games(count: usize) -> String {
    let lines = Vec::from_iter((0..50).map(|seed| script::moves(40, seed).join(" ")));
    let game = |number: usize| {
        format!(
            "[White \"Player {number}\"]\n[Variant \"Sacrifice\"]\n\n{} 1-0\n\n",
            lines[number % lines.len()]
        )
    };
    (0..count).map(game).collect()
}

/// Returns the import's last report.
pub fn import(client: &Client, text: &str) -> Result<Value> {
    let mut progress: Value = serde_json::from_str(&client.post_text("import?keep_duplicates=true", text)?)?;
    while progress["is_done"] == false {
        thread::sleep(POLL);
        progress = client.ask("import_progress", json!({"id": progress["id"]}))?;
    }
    Ok(progress)
}

fn import_one(client: &Client, text: &str) -> Result<String> {
    let report = import(client, text)?;
    ensure!(report["stored"] == 1, "a game was refused: {report}");
    Ok(report["first"].as_str().unwrap_or_default().into())
}

/// One of the engine's moves at full strength, with an hour on its clock.
fn slow_move(client: &Client) -> Result<()> {
    let id = client.new_game(json!("human"), json!({"level": 10}), json!({"base": 3_600}))?.id;
    let mut socket = client.follow(&id)?;
    for (ply, code) in [(0, "g1f3"), (2, "b1c3")] {
        client.play(&id, ply, code)?;
        socket.until(ply + 2)?;
    }
    Ok(())
}

/// A whole game between two engines at full strength, with 30 seconds each.
fn fast_game(client: &Client) -> Result<()> {
    let id = client.new_game(json!({"level": 10}), json!({"level": 10}), json!({"base": 30}))?.id;
    let outcome = client.follow(&id)?.outcome()?;
    ensure!(
        outcome != "timeout",
        "the engine lost on time: {}",
        client.ask("game", json!({"id": id}))?["clock"]
    );
    Ok(())
}

fn review(client: &Client) -> Result<()> {
    let id = import_one(client, &games(1))?;
    while client.ask("review", json!({"id": id}))?["report"].is_null() {
        thread::sleep(POLL);
    }
    Ok(())
}

fn open_on_analysis_board(client: &Client, id: &str) -> Result<()> {
    client.page(&format!("/analysis/{id}"))?;
    client.post("study", json!({"id": id})).map(drop)
}

/// Repeats each chore on a thread of its own while `work` runs, and counts its rounds. The last is finished too.
pub fn beside<T>(
    server: &Server,
    work: impl FnOnce() -> Result<T>,
) -> Result<(T, Vec<(&'static str, usize)>)> {
    let owner = &server.owner()?;
    let upload = &games(5_000);
    let comments = import_one(owner, &format!("1. e4 {} *", "{a} ".repeat(250_000)))?;
    let moves = import_one(owner, &format!("1. e4 ({}) *", "Nf3 Nf6 Ng1 Ng8 ".repeat(12_499)))?;
    for _ in 0..4 {
        owner.new_game(json!({"level": 10}), json!({"level": 10}), Value::Null)?;
    }
    let hour_long = || -> Chore { ("hour-long games", Box::new(|| slow_move(&server.client()))) };
    let fast = || -> Chore { ("30-second games", Box::new(|| fast_game(&server.client()))) };
    let by_guest =
        || -> Chore { ("guests' imports", Box::new(|| import(&server.client(), upload).map(drop))) };
    let chores: [Chore; 13] = [
        hour_long(),
        hour_long(),
        hour_long(),
        fast(),
        fast(),
        by_guest(),
        by_guest(),
        ("the owner's imports", Box::new(|| import(&server.owner()?, upload).map(drop))),
        ("reviews", Box::new(|| review(&server.owner()?))),
        (
            "library searches",
            Box::new(|| owner.post("games", json!({"filter": {"text": "nobody"}})).map(drop)),
        ),
        ("games of 250,000 comments", Box::new(|| open_on_analysis_board(owner, &comments))),
        ("games of 50,000 moves", Box::new(|| open_on_analysis_board(owner, &moves))),
        ("analyses of 15 queens", Box::new(|| owner.analyse(QUEENS))),
    ];
    let is_done = &AtomicBool::new(false);
    thread::scope(|scope| {
        let repeat = |chore: &dyn Fn() -> Result<()>| {
            let rounds = (0..).take_while(|_| !is_done.load(Ordering::Relaxed));
            rounds.map(|_: u64| chore().map(|()| 1)).sum::<Result<usize>>()
        };
        let threads =
            Vec::from_iter(chores.iter().map(|(name, chore)| (*name, scope.spawn(move || repeat(chore)))));
        let result = work();
        is_done.store(true, Ordering::Relaxed);
        let mut counts = Vec::<(&str, usize)>::new();
        for (name, thread) in threads {
            let rounds = thread.join().expect("a chore does not panic")?;
            match counts.last_mut().filter(|(last, _)| *last == name) {
                Some((_, count)) => *count += rounds,
                None => counts.push((name, rounds)),
            }
        }
        Ok((result?, counts))
    })
}
