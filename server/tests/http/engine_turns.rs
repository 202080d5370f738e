use std::time::Duration;

use serde_json::json;

use crate::server::Server;
use crate::{each, human, slow_engine};

#[test]
fn the_engine_opens_and_replies_by_itself() {
    let server = Server::start();
    let id = server.new_game(json!({"level": 3}), human());
    server.wait_for(&id, |game| game["ply"] == 1);
    server.play(&id, "g8f6");
    assert_eq!(server.wait_for(&id, |game| game["ply"] == 3)["thinking"], false);
}

#[test]
fn undo_takes_back_one_ply_while_the_engine_thinks() {
    let server = Server::start();
    let id = server.new_game(human(), slow_engine());
    // More rounds than the pool has threads, so that a search left running would block the rest.
    for _ in 0..std::thread::available_parallelism().unwrap().get() + 2 {
        assert_eq!(server.play(&id, "e2e4")["thinking"], true);
        let undone = server.call("undo", json!({"id": id, "ply": 1}));
        assert_eq!((&undone["ply"], &undone["thinking"]), (&json!(0), &json!(false)));
    }
    let other = server.new_game(json!({"level": 0}), human());
    server.wait_for(&other, |game| game["ply"] == 1);
    assert_eq!(server.game(&id)["ply"], 0);
}

#[test]
fn undo_takes_back_two_after_the_reply_even_if_the_caller_has_not_seen_it() {
    let server = Server::start();
    let id = server.new_game(human(), json!({"level": 0}));
    for seen in [1, 2] {
        server.play(&id, "e2e4");
        server.wait_for(&id, |game| game["ply"] == 2);
        assert_eq!(server.call("undo", json!({"id": id, "ply": seen}))["ply"], 0);
    }
}

#[test]
fn the_engines_opening_move_cannot_be_undone() {
    let server = Server::start();
    let id = server.new_game(json!({"level": 0}), human());
    assert_eq!(server.wait_for(&id, |game| game["ply"] == 1)["can_undo"], false);
    server.assert_refuses("undo", json!({"id": id, "ply": 1}), 409, "no move to take back");
}

#[test]
fn two_engines_play_to_the_end() {
    let server = Server::start();
    let id = server.new_game(json!({"level": 4}), json!({"level": 0}));
    assert_eq!(server.wait_for(&id, |game| game["outcome"] != "ongoing")["winner"], "white");
}

#[test]
fn the_seed_decides_every_choice_of_the_levels() {
    let moves = |server: Server| {
        let id = server.new_game(json!({"level": 2}), json!({"level": 0}));
        each(&server.wait_for(&id, |game| game["outcome"] != "ongoing")["history"], "code").join(" ")
    };
    let first = moves(Server::with(&["--seed", "5"]));
    assert_eq!(moves(Server::with(&["--seed", "5"])), first);
    assert_ne!(moves(Server::with(&["--seed", "6"])), first);
}

#[test]
fn two_engines_pause_step_and_resume() {
    let server = Server::start();
    let id = server.new_game(json!({"level": 0}), slow_engine());
    server.wait_for(&id, |game| game["ply"] == 1);
    assert_eq!(server.call("pause", json!({"id": id, "paused": true}))["thinking"], false);
    assert_eq!(server.call("undo", json!({"id": id, "ply": 1}))["ply"], 0);

    server.call("step", json!({"id": id}));
    let stepped = server.wait_for(&id, |game| game["ply"] == 1);
    assert_eq!((&stepped["paused"], &stepped["thinking"]), (&json!(true), &json!(false)));
    let stepping = server.call("step", json!({"id": id}));
    assert_eq!(server.call("step", json!({"id": id})), stepping, "the search is not begun again");
    assert_eq!(server.call("pause", json!({"id": id, "paused": false}))["thinking"], true);
}

#[test]
fn a_restart_while_the_engine_thinks_resumes_the_game() {
    let mut server = Server::start();
    let id = server.new_game(human(), json!({"custom": {"depth": 100, "millis": 1_000}}));
    assert_eq!(server.play(&id, "e2d2r")["thinking"], true);
    server.kill_and_restart();
    assert_eq!(each(&server.wait_for(&id, |game| game["ply"] == 2)["history"], "code")[0], "e2d2r");
}

#[test]
fn a_move_on_the_clock_does_not_wait_for_long_searches() {
    let server = Server::start();
    for _ in 0..std::thread::available_parallelism().unwrap().get() + 4 {
        server.play(&server.new_game(human(), slow_engine()), "e2e4");
    }
    // Each of the long searches would take four times this whole clock.
    let setup = json!({"variant": "chess", "white": "human", "black": {"level": 10}, "clock": {"base": 15}});
    let id = server.call("new_game", setup)["id"].clone();
    for (code, ply) in [("g1f3", 2), ("b1c3", 4)] {
        server.play(&id, code);
        assert_eq!(server.wait_for(&id, |game| game["thinking"] == false)["ply"], ply);
    }
}

#[test]
fn two_engines_wait_while_nobody_watches() {
    let server = Server::start();
    let engine = json!({"custom": {"depth": 100, "millis": 200}});
    let id = server.new_game(engine.clone(), engine);
    let mut listener = server.listen(json!({}));
    // Listing the games does not count as watching one.
    let ply = || server.call("games", json!({}))["games"][0]["ply"].clone();
    // The engines play on for two seconds after the request that made their game.
    listener.let_pass(Duration::from_secs(3));
    let held = ply();
    listener.let_pass(Duration::from_secs(1));
    assert_eq!(ply(), held);
    server.wait_for(&id, |game| game["ply"].as_u64() > held.as_u64());
}

#[test]
fn a_late_copy_of_a_move_that_was_undone_is_refused() {
    let server = Server::start();
    let id = server.new_game(human(), human());
    let play =
        |revision: &serde_json::Value| json!({"id": id, "ply": 0, "code": "e2e4", "revision": revision});
    server.call("play", play(&json!(0)));
    let undone = server.call("undo", json!({"id": id, "ply": 1}));
    server.assert_refuses("play", play(&json!(0)), 409, "taken back");
    server.call("play", play(&undone["revision"]));
}
