//! The `hoplite` binary, over real HTTP.

mod access;
mod analysis;
mod api;
mod archives;
mod backup;
mod bulk;
mod checkers;
mod client;
mod clocks;
mod club;
mod commands;
mod counting;
mod endgames;
mod engine_turns;
mod explorer;
mod friends;
mod full_disk;
mod identity;
mod imports;
mod library;
mod lifecycle;
mod limits;
mod manners;
mod migrations;
mod mistakes;
mod notes;
mod opponents;
mod practice;
mod progress;
mod puzzles;
mod refusals;
mod review;
mod search;
mod server;
mod storage;
mod studies;
mod tournament_crashes;
mod tournaments;

use serde_json::{Value, json};

fn human() -> Value {
    json!("human")
}

/// An engine that is still thinking when the test next looks.
fn slow_engine() -> Value {
    json!({"custom": {"depth": 100, "millis": 60_000}})
}

/// Returns one field of every move in a list.
fn each<'a>(moves: &'a Value, field: &str) -> Vec<&'a str> {
    moves.as_array().unwrap().iter().map(|mv| mv[field].as_str().unwrap()).collect()
}
