//! The engine's answers to a draw offer, and its resignation.

use serde_json::{Value, json};

use crate::client::Client;
use crate::server::Server;
use crate::{human, slow_engine};

/// Plays White's moves by the hints, until the game ends.
fn play_well(client: &Client, id: &Value) -> Value {
    loop {
        let game = client.wait_for(id, |game| game["turn"] == "white" || game["outcome"] != "ongoing");
        if game["outcome"] != "ongoing" {
            return game;
        }
        let hint = client.call("hint", json!({"variant": "chess", "fen": game["fen"]}));
        client.play(id, hint["code"].as_str().unwrap());
    }
}

/// Starts a game in which Black loses a queen at once, and is left with pawns against two rooks.
fn hopeless_game(client: &Client, level: u8) -> Value {
    let fen = "8/1p1p1p2/4k3/8/8/q7/8/RR4K1 w - - 0 1";
    let setup = json!({"variant": "chess", "fen": fen, "white": "human", "black": {"level": level}});
    client.call("new_game", setup)["id"].clone()
}

#[test]
fn the_engine_resigns_a_hopeless_game_and_the_winner_may_play_on_to_mate() {
    let server = Server::with(&["--seed", "1"]);
    let id = hopeless_game(&server, 6);
    server.assert_refuses("play_on", json!({"id": id}), 409, "after the engine has resigned");
    let resigned = play_well(&server, &id);
    assert_eq!([&resigned["outcome"], &resigned["winner"]], ["resignation", "white"]);

    assert_eq!(server.call("play_on", json!({"id": id}))["outcome"], "ongoing");
    assert_eq!(play_well(&server, &id)["outcome"], "checkmate");
    let games = server.call("games", json!({}));
    let mut outcomes = crate::each(&games["games"], "outcome");
    outcomes.sort_unstable();
    assert_eq!(outcomes, ["checkmate", "resignation"], "the first ending is kept");
}

#[test]
fn undo_after_the_engine_resigns_takes_back_the_persons_move() {
    let server = Server::with(&["--seed", "1"]);
    let id = hopeless_game(&server, 6);
    let ply = play_well(&server, &id)["ply"].as_u64().unwrap();
    assert_eq!(server.call("undo", json!({"id": id, "ply": ply}))["ply"], ply - 1);
}

#[test]
fn a_low_level_never_resigns() {
    let server = Server::with(&["--seed", "1"]);
    assert_eq!(play_well(&server, &hopeless_game(&server, 3))["outcome"], "checkmate");
}

#[test]
fn the_engine_declines_an_early_draw_and_accepts_one_when_it_is_worse() {
    let server = Server::with(&["--seed", "1"]);
    let setup = json!({"variant": "chess", "white": "human", "black": {"level": 1}, "odds": "queen"});
    let id = server.call("new_game", setup)["id"].clone();
    let offer = json!({"id": id, "kind": "draw"});
    assert_eq!(server.call("offer", offer.clone())["outcome"], "ongoing");

    // White plays well, but avoids every check so that the game lasts.
    for ply in (0..20).step_by(2) {
        let game = server.wait_for(&id, |game| game["ply"] == ply);
        let hint = server.call("hint", json!({"variant": "chess", "fen": game["fen"]}));
        let is_quiet = |mv: &&Value| !mv["notation"].as_str().unwrap().ends_with('#');
        let mv = std::iter::once(&hint).chain(game["legal"].as_array().unwrap()).find(is_quiet).unwrap();
        server.play(&id, mv["code"].as_str().unwrap());
    }
    server.wait_for(&id, |game| game["ply"] == 20);
    server.assert_refuses("offer", json!({"id": id, "kind": "draw", "ply": 4}), 409, "stale");
    assert_eq!(server.call("offer", offer.clone())["outcome"], "agreement");
    server.assert_refuses("offer", offer, 409, "over");
}

#[test]
fn a_declined_offer_does_not_interrupt_the_engine() {
    let server = Server::start();
    let id = server.new_game(human(), slow_engine());
    let thinking = server.play(&id, "e2e4");
    assert_eq!(server.call("offer", json!({"id": id, "kind": "draw"})), thinking);
}
