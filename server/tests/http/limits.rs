//! A request past a limit gets a refusal that names the limit, and the server keeps working.

use std::net::TcpStream;

use serde_json::{Value, json};

use crate::server::Server;
use crate::{human, slow_engine};

/// Repeats a request until it succeeds, since a slot is released a moment after its work ends.
fn eventually(server: &Server, function: &str, body: Value) {
    assert!((0..1_000).any(|_| server.post(function, body.clone()).0 == 200), "{function} is still refused");
}

#[test]
fn new_games_are_limited_and_old_ones_go_on() {
    let server = Server::with(&["--client-games", "2"]);
    let [id, _] = [(); 2].map(|()| server.new_game(human(), human()));
    let setup = json!({"variant": "checkers", "white": "human", "black": "human"});
    server.assert_refuses("new_game", setup, 429, "at most 2 new games a minute");
    server.assert_refuses(
        "save_study",
        json!({"text": {"variant": "chess", "items": []}}),
        429,
        "--client-games",
    );
    assert_eq!(server.send("import", &[], "1. e4 *").0, 429);
    server.play(&id, "e2e4");
}

#[test]
fn searches_are_limited_and_ending_one_makes_room() {
    let server = Server::with(&["--client-searches", "1"]);
    let [first, second] = [(); 2].map(|()| server.new_game(human(), slow_engine()));
    server.play(&first, "e2e4");
    let play = json!({"id": second, "ply": 0, "code": "e2e4"});
    server.assert_refuses("play", play.clone(), 429, "at most 1 searches at once");
    server.assert_refuses("hint", json!({"variant": "chess"}), 429, "--client-searches");
    server.assert_refuses(
        "new_game",
        json!({"variant": "chess", "white": {"level": 0}, "black": "human"}),
        429,
        "searches",
    );
    let analysis = json!({"analyse": {"variant": "chess", "fen": null}});
    assert_eq!(server.listen(analysis).until("error", |_| true)["kind"], "too-many");
    server.play(&server.new_game(human(), human()), "e2e4");

    server.call("undo", json!({"id": first, "ply": 1}));
    eventually(&server, "play", play);
}

#[test]
fn connections_are_limited_and_a_socket_counts_as_one() {
    let server = Server::with(&["--client-connections", "2"]);
    let mut socket = server.listen(json!({}));
    let idle = TcpStream::connect(&server.address).unwrap();
    socket.heartbeat();
    server.assert_refuses("games", json!({}), 429, "at most 2 connections");
    drop(idle);
    eventually(&server, "games", json!({}));
}

#[test]
fn a_game_longer_than_any_that_the_rules_allow_is_refused() {
    let moves = ["1-5", "32-28", "5-1", "28-32"].repeat(4_001);
    let line = json!({"variant": "checkers", "fen": "B:WK32:BK1", "moves": moves});
    Server::start().assert_refuses("inspect", line, 413, "at most 16000 half-moves");
}
