//! Things that a player does through the API, each of which takes several requests.

use anyhow::{Context, Result};
use fastrand::Rng;
use serde_json::{Value, json};

use crate::client::{Client, string_at};

/// The id of a lesson in the course.
pub const LESSON: &str = "fork";

/// Starts a rated game as White, plays random moves, and returns the game's id. Each move waits for the
/// reply.
pub fn play_engine(player: &Client, moves: usize, rng: &mut Rng) -> Result<String> {
    // The low levels reply in a few milliseconds.
    let mut game = player.new_game(json!("human"), json!({"level": rng.u8(0..=3)}), Value::Null)?;
    let mut socket = player.follow(&game.id)?;
    for _ in 0..moves {
        let mv = rng.choice(&game.legal).context("the game ended too soon")?;
        player.play(&game.id, game.ply, &mv.code)?;
        let mut message: Value = serde_json::from_str(&socket.wait_for_ply(game.ply + 2)?)?;
        game = serde_json::from_value(message["snapshot"].take())?;
    }
    Ok(game.id)
}

/// Starts a game between two players, plays the moves, and returns the game's id.
pub fn play_friend(players: [&Client; 2], clock: Value, codes: &[impl AsRef<str>]) -> Result<String> {
    let id = players[0].new_game(json!("human"), json!("open"), clock)?.id;
    players[1].post("join", json!({"id": id}))?;
    for (ply, code) in codes.iter().enumerate() {
        players[ply % 2].play(&id, ply, code.as_ref())?;
    }
    Ok(id)
}

pub fn resign(player: &Client, id: &str, color: &str) -> Result<()> {
    player.post("resign", json!({"id": id, "color": color}))?;
    Ok(())
}

/// Saves a player's first notes on a game, and returns the code of the first move, which they comment on.
pub fn add_notes(player: &Client, id: &str) -> Result<String> {
    let first_move = string_at(&player.post_for_json("game", json!({"id": id}))?, "/history/0/code")?;
    let items = json!([{"move": first_move}, {"comment": "I should have thought for longer."}]);
    player.post("save_notes", json!({"id": id, "revision": 0, "items": items}))?;
    Ok(first_move)
}

/// Gives up on the player's next puzzle, which stores an attempt and a mistake to practise.
pub fn fail_puzzle(player: &Client) -> Result<()> {
    let puzzle = player.post_for_json("puzzle", json!({}))?;
    player.post("puzzle_solution", json!({"id": puzzle["id"]}))?;
    Ok(())
}
