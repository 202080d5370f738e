//! Fills a server with data, through the HTTP API and `hoplite import` only.
//!
//! The data comes in batches of the same mix, so ten times as many batches make every table ten times as
//! large. Each batch's number seeds the players' choices. The server chooses the ids and the engine's
//! replies.

use std::thread;

use anyhow::Result;
use fastrand::Rng;
use serde_json::{Value, json};

use super::actions::{LESSON, add_notes, fail_puzzle, play_engine, play_friend, resign};
use crate::client::Client;
use crate::script;
use crate::server::Server;

// The owner's games in one batch.
const IMPORTED_GAMES: usize = 30;
const RATED_GAMES: usize = 45;
const UNFINISHED_GAMES: usize = 5;
const FRIEND_GAMES: usize = 5;
const ANALYSES: usize = 4;
const REVIEWED_GAMES: usize = 1;

/// The games of the one guest that each batch adds.
const GUEST_GAMES: usize = 10;

/// The games of all kinds in one batch.
pub const BATCH_GAMES: usize =
    IMPORTED_GAMES + RATED_GAMES + UNFINISHED_GAMES + FRIEND_GAMES + ANALYSES + REVIEWED_GAMES + GUEST_GAMES;

/// How many of a batch's rated games have notes.
const GAMES_WITH_NOTES: usize = 5;
/// The owner's puzzle attempts in one batch.
const ATTEMPTS: usize = 5;

/// Each batch adds a club night, until the club is nearly full.
const MAX_CLUB_NIGHTS: usize = 60;

/// The owner's name in imported games.
const ALIAS: &str = "Keeper, Olive";

/// The batches that are played at once. The server runs no more than four reviews at once.
const THREADS: usize = 4;

/// Stores `games` games, which must be a multiple of [`BATCH_GAMES`], and the other data that goes with them.
pub fn fill(server: &Server, owner: &Client, games: usize) -> Result<()> {
    let batches = games / BATCH_GAMES;
    owner.post("save_profile", json!({"name": "Olive", "aliases": [ALIAS]}))?;
    owner.post("finish_lesson", json!({"id": LESSON}))?;
    for batch in 0..batches {
        server.import_by_command(&imported_games(batch))?;
    }
    thread::scope(|scope| {
        // Each attempt decides which puzzle comes next, so one thread makes them all.
        let mut threads = vec![scope.spawn(|| (0..batches * ATTEMPTS).try_for_each(|_| fail_puzzle(owner)))];
        for first in 0..THREADS {
            let mut own_batches = (first..batches).step_by(THREADS);
            threads.push(
                scope.spawn(move || own_batches.try_for_each(|batch| play_batch(server, owner, batch))),
            );
        }
        threads.into_iter().try_for_each(|thread| thread.join().expect("filling does not panic"))
    })
}

/// Returns a batch's PGN file. The owner plays in half of its games, and the others are between strangers.
fn imported_games(batch: usize) -> String {
    let mut rng = Rng::with_seed(batch as u64);
    let mut pgn = String::new();
    for number in 0..IMPORTED_GAMES {
        let mut names = [(); 2].map(|()| format!("Player {}", rng.u16(..1_000)));
        if number % 2 == 0 {
            names[rng.usize(..2)] = ALIAS.into();
        }
        let [white, black] = names;
        let result = ["1-0", "0-1", "1/2-1/2"][rng.usize(..3)];
        let moves = script::moves(rng.usize(30..90), rng.u64(..)).join(" ");
        pgn += &format!(
            "[White \"{white}\"]\n[Black \"{black}\"]\n[Result \"{result}\"]\n[Variant \"Sacrifice\"]\n\n\
             {moves} {result}\n\n"
        );
    }
    pgn
}

/// Stores a batch's games, apart from those of its PGN file. They are short, since each move waits for the
/// disk.
fn play_batch(server: &Server, owner: &Client, batch: usize) -> Result<()> {
    let rng = &mut Rng::with_seed(batch as u64);
    let guest = &server.client();
    add_guest_data(guest, rng)?;
    if batch < MAX_CLUB_NIGHTS {
        super::club::add_club_night(server, owner)?;
    }
    add_rated_games(owner, RATED_GAMES, GAMES_WITH_NOTES, rng)?;
    for _ in 0..UNFINISHED_GAMES {
        play_engine(owner, 1, rng)?;
    }
    for _ in 0..FRIEND_GAMES {
        let id = play_friend([owner, guest], Value::Null, &script::moves(4, rng.u64(..)))?;
        if rng.bool() {
            resign(owner, &id, "white")?;
        } else {
            resign(guest, &id, "black")?;
        }
    }
    for _ in 0..ANALYSES {
        let items = Vec::from_iter(script::moves(20, rng.u64(..)).iter().map(|code| json!({"move": code})));
        owner.post("save_study", json!({"text": {"variant": "sacrifice", "items": items}}))?;
    }
    for _ in 0..REVIEWED_GAMES {
        owner.review(&owner.import_one(&one_move_game(rng))?)?;
    }
    Ok(())
}

/// Gives a guest a name, rated games, notes, a puzzle attempt and a finished lesson.
pub fn add_guest_data(guest: &Client, rng: &mut Rng) -> Result<()> {
    guest.post("save_profile", json!({"name": format!("Guest {}", rng.u16(..))}))?;
    guest.post("finish_lesson", json!({"id": LESSON}))?;
    fail_puzzle(guest)?;
    add_rated_games(guest, GUEST_GAMES, 1, rng)
}

/// Plays and resigns `count` rated games, and adds notes to the first `with_notes` of them.
fn add_rated_games(player: &Client, count: usize, with_notes: usize, rng: &mut Rng) -> Result<()> {
    for number in 0..count {
        let id = play_engine(player, 1, rng)?;
        resign(player, &id, "white")?;
        if number < with_notes {
            add_notes(player, &id)?;
        }
    }
    Ok(())
}

/// Returns the PGN of one random move by the owner in a random position. A review searches every move, so
/// longer games would take minutes. The move is often a fault, which the review stores as a mistake to
/// practise.
fn one_move_game(rng: &mut Rng) -> String {
    const PLY: usize = 20;
    let game = script::game(PLY + 1, rng.u64(..));
    let fen = game.positions()[PLY].fen();
    let code = game.moves()[PLY];
    format!("[White \"{ALIAS}\"]\n[Variant \"Sacrifice\"]\n[FEN \"{fen}\"]\n\n{code} 0-1\n")
}
