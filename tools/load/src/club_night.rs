//! Measures a tournament of 128 players, first with no walls and then with many. Reviews run throughout.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::json;

use crate::client::{Client, Subscription, string_at};
use crate::scenarios::in_parallel;
use crate::server::Server;
use crate::timings::Timings;
use crate::{mix, script};

/// Each of a game's two players moves once a second.
const PLY_INTERVAL: Duration = Duration::from_millis(500);
const REVIEWERS: usize = 2;
/// The games' scripts have seeds of their own, since no review is allowed of a game that is being played.
const FIRST_SEED: u64 = 1_000;

#[derive(clap::Args)]
pub struct Options {
    /// The hoplite binary
    #[arg(default_value = "target/release/hoplite")]
    binary: PathBuf,
    /// An even number of players
    #[arg(long, default_value_t = 128)]
    players: usize,
    #[arg(long, default_value_t = 50)]
    walls: usize,
    /// Seconds that each of the two rounds runs
    #[arg(long, default_value_t = 30)]
    seconds: usize,
}

/// A game's id and a number of plies.
type Position = (String, usize);

struct Round {
    /// The time until each move was acknowledged.
    moves: Timings,
    /// The time until each wall had each move.
    to_walls: Timings,
}

pub fn run(options: &Options) -> Result<()> {
    let server = Server::start(&options.binary, &[])?;
    let owner = server.owner()?;
    let settings = json!({"name": "Load", "variant": "sacrifice", "system": "swiss", "rounds": 2, "clock": {"base": 3_600}});
    let id = string_at(&owner.post_for_json("new_tournament", settings)?, "/id")?;
    let players = Vec::from_iter((0..options.players).map(|_| server.client()));
    for (number, player) in players.iter().enumerate() {
        player.post("join_tournament", json!({"id": id, "name": format!("Player {number}")}))?;
    }

    let is_done = AtomicBool::new(false);
    let review = || {
        while !is_done.load(Ordering::Relaxed) {
            mix::review(&server.owner()?)?;
        }
        anyhow::Ok(())
    };
    let [alone, watched] = thread::scope(|scope| {
        let reviewers = Vec::from_iter((0..REVIEWERS).map(|_| scope.spawn(review)));
        let rounds =
            [0, options.walls].map(|walls| play_round(&server, &id, &players, walls, 2 * options.seconds));
        is_done.store(true, Ordering::Relaxed);
        reviewers
            .into_iter()
            .try_for_each(|reviewer| reviewer.join().expect("a reviewer does not panic"))
            .map(|()| rounds)
    })?;
    let (alone, watched) = (alone?, watched?);
    println!("a move with no walls: {}", alone.moves);
    let ratio = watched.moves.percentile_millis(99) / alone.moves.percentile_millis(99);
    println!("a move with {} walls: {}; the p99 is {ratio:.2} times as long", options.walls, watched.moves);
    println!("a move's way to a wall: {}", watched.to_walls);
    println!("memory at its peak: {:.0} MB", server.peak_megabytes()?);
    Ok(())
}

fn play_round(
    server: &Server,
    tournament: &str,
    players: &[Client],
    walls: usize,
    plies: usize,
) -> Result<Round> {
    let open_wall =
        |_| server.client().subscribe(json!({"tournament": tournament, "boards": true, "news": true}));
    let walls: Vec<Subscription> = (0..walls).map(open_wall).collect::<Result<_>>()?;
    let began = Instant::now();
    let paired = server.owner()?.post_for_json("next_round", json!({"id": tournament}))?;
    println!("pairing a round and opening its games: {:.0} ms", 1e3 * began.elapsed().as_secs_f64());

    let player = |name: &serde_json::Value| {
        players.get(name.as_str()?.strip_prefix("Player ")?.parse::<usize>().ok()?)
    };
    let pairings =
        paired["rounds"].as_array().and_then(|rounds| rounds.last()?.as_array()).context("no round")?;
    let mut games = Vec::new();
    for (pairing, seed) in pairings.iter().zip(FIRST_SEED..) {
        let id = string_at(pairing, "/game")?;
        let sides =
            [player(&pairing["white"]).context("no White")?, player(&pairing["black"]).context("no Black")?];
        let follow = |side: &Client| side.subscribe(json!({"game": id, "news": true}));
        games.push((id.clone(), sides, [follow(sides[0])?, follow(sides[1])?], seed));
    }
    let ids = Vec::from_iter(games.iter().map(|(id, ..)| id.clone()));

    let start = Instant::now() + PLY_INTERVAL;
    let (played, seen) = thread::scope(|scope| {
        let watchers = scope.spawn(|| in_parallel(walls, |wall| watch(wall, &ids, plies)));
        let played = in_parallel(games, |(id, sides, mut sockets, seed)| {
            let first = start + PLY_INTERVAL.mul_f64(fastrand::Rng::with_seed(seed).f64());
            let mut moves = Vec::new();
            for (ply, code) in script::moves(plies, seed).iter().enumerate() {
                let due = first + PLY_INTERVAL * ply as u32;
                thread::sleep(due.saturating_duration_since(Instant::now()));
                sides[ply % 2].play(&id, ply, code)?;
                moves.push(((id.clone(), ply + 1), due, due.elapsed()));
                sockets.iter_mut().try_for_each(|socket| socket.wait_for_ply(ply + 1).map(drop))?;
            }
            sides[0].post("resign", json!({"id": id, "color": "white"}))?;
            Ok(moves)
        });
        (played, watchers.join().expect("a wall does not panic"))
    });
    let played = Vec::from_iter(played?.into_iter().flatten());
    let delays =
        |wall: HashMap<Position, Instant>| played.iter().map(move |(position, due, _)| wall[position] - *due);
    Ok(Round {
        to_walls: seen?.into_iter().flat_map(delays).collect(),
        moves: played.iter().map(|(_, _, time)| *time).collect(),
    })
}

/// Reads a wall until it has shown every game after `plies`, and returns when it first showed each position or a
/// later one.
fn watch(mut wall: Subscription, games: &[String], plies: usize) -> Result<HashMap<Position, Instant>> {
    #[derive(Deserialize)]
    struct Message {
        boards: Vec<Board>,
    }
    #[derive(Deserialize)]
    struct Board {
        id: String,
        ply: usize,
    }
    let mut shown: HashMap<&str, usize> = games.iter().map(|id| (id.as_str(), 0)).collect();
    let mut seen = HashMap::new();
    while seen.len() < games.len() * plies {
        let text = wall.wait_for_text("{\"boards\":")?;
        let now = Instant::now();
        for Board { id, ply } in serde_json::from_str::<Message>(&text)?.boards {
            // The wall also shows the last round's games, until the new one is paired.
            let Some(last) = shown.get_mut(id.as_str()) else { continue };
            seen.extend((*last + 1..=ply).map(|ply| ((id.clone(), ply), now)));
            *last = ply;
        }
    }
    Ok(seen)
}
