use rusqlite::Connection;
use serde_json::{Value, json};

use crate::server::Server;

fn timed(server: &Server, fen: Option<&str>, black: Value, clock: Value) -> Value {
    server.call(
        "new_game",
        json!({"variant": "sacrifice", "fen": fen, "white": "human", "black": black, "clock": clock}),
    )["id"]
        .clone()
}

fn millis(game: &Value, side: &str) -> u64 {
    game["clock"]["millis"][side].as_u64().unwrap()
}

#[test]
fn clocks_start_after_a_move_each_gain_the_increment_and_rewind_with_undo() {
    let server = Server::start();
    let id = timed(&server, None, json!("human"), json!({"base": 600, "increment": 100}));
    assert_eq!(
        server.play(&id, "e2e4")["clock"],
        json!({
            "control": {"base": 600, "increment": 100}, "millis": {"white": 600_000, "black": 600_000}, "running": null,
        })
    );
    assert_eq!(server.play(&id, "e7e5")["clock"]["running"], "white");
    let pressed = server.play(&id, "g1f3");
    assert!((600_001..=700_000).contains(&millis(&pressed, "white")), "{}", pressed["clock"]);
    assert!(millis(&server.call("undo", json!({"id": id, "ply": 3})), "white") <= 600_000);
    assert_eq!(server.call("undo", json!({"id": id, "ply": 2}))["clock"]["running"], Value::Null);
}

#[test]
fn the_flag_falls_by_itself_and_draws_against_a_side_that_cannot_mate() {
    let server = Server::start();
    let games = [("r3k3/8/8/8/8/8/8/4K2R w", json!("black")), ("4k3/8/8/8/8/8/8/4K2R w", Value::Null)].map(
        |(fen, winner)| {
            let id = timed(&server, Some(fen), json!("human"), json!({"base": 1}));
            server.play(&id, "h1h2 e8e7");
            (id, winner)
        },
    );
    for (id, winner) in games {
        let ended = server.wait_for(&id, |game| game["outcome"] == "timeout");
        assert_eq!((&ended["winner"], millis(&ended, "white"), millis(&ended, "black")), (&winner, 0, 1_000));
        server.assert_refuses("play", json!({"id": id, "ply": 2, "code": "h2h3"}), 409, "over");
    }
}

#[test]
fn time_used_before_a_crash_is_charged_and_time_while_down_is_not() {
    let mut server = Server::start();
    let id = timed(&server, None, json!("human"), json!({"base": 3600}));
    server.play(&id, "e2e4 e7e5");
    let database = Connection::open(server.data.path().join("hoplite.db")).unwrap();
    let spent = || database.query_row("SELECT spent FROM games", [], |row| row.get::<_, u64>(0)).unwrap();
    let mut listener = server.listen(json!({"game": id}));
    while spent() == 0 {
        listener.heartbeat();
    }
    server.kill();
    let charged = spent();
    database
        .execute_batch("UPDATE games SET created_at = created_at - 86400, updated_at = updated_at - 86400")
        .unwrap();
    server.kill_and_restart();
    let resumed = server.game(&id);
    assert_eq!((&resumed["outcome"], &resumed["clock"]["running"]), (&json!("ongoing"), &json!("white")));
    assert!((3_500_000..=3_600_000 - charged).contains(&millis(&resumed, "white")), "{}", resumed["clock"]);
}

#[test]
fn the_engine_shortens_its_thinking_to_fit_its_clock() {
    let server = Server::start();
    // The engine's own limit is a minute a move, which is more than the whole clock.
    let id = timed(&server, None, crate::slow_engine(), json!({"base": 30}));
    server.play(&id, "e2e4");
    server.wait_for(&id, |game| game["ply"] == 2);
    server.play(&id, "g1f3");
    assert_eq!(server.wait_for(&id, |game| game["thinking"] == false)["ply"], 4);
}

#[test]
fn a_side_that_cannot_win_gets_a_draw_from_a_resignation_or_a_flag() {
    let server = Server::start();
    let fen = Some("1k6/8/8/8/8/8/6Q1/7K w - - 0 1");
    for (color, winner) in [("white", Value::Null), ("black", json!("white"))] {
        let id = timed(&server, fen, json!("human"), Value::Null);
        assert_eq!(server.call("resign", json!({"id": id, "color": color}))["winner"], winner);
    }
    // Black's only move takes the queen.
    let id = timed(&server, fen, json!("human"), Value::Null);
    server.play(&id, "g2g7 b8a8 g7b7");
    assert_eq!(server.call("resign", json!({"id": id, "color": "black"}))["winner"], Value::Null);
    let id = timed(&server, Some("1k6/6Q1/8/8/8/8/8/7K b"), json!("human"), json!({"base": 1}));
    server.play(&id, "b8a8 g7b7");
    assert_eq!(server.wait_for(&id, |game| game["outcome"] == "timeout")["winner"], Value::Null);
}

#[test]
fn a_move_is_timed_from_its_arrival_however_long_it_waits_for_the_disk() {
    let server = Server::start();
    let id = timed(&server, None, json!("human"), json!({"base": 2}));
    server.play(&id, "e2e4 e7e5");
    let database = Connection::open(server.data.path().join("hoplite.db")).unwrap();
    database.execute_batch("BEGIN IMMEDIATE").unwrap();
    let mut listener = server.listen(json!({}));
    let played = std::thread::scope(|scope| {
        let play = scope.spawn(|| server.call("play", json!({"id": id, "ply": 2, "code": "g1f3"})));
        // By then the flag would have fallen.
        listener.let_pass(std::time::Duration::from_millis(2_500));
        database.execute_batch("COMMIT").unwrap();
        play.join().unwrap()
    });
    assert!(played["outcome"] == "ongoing" && millis(&played, "white") > 0, "{}", played["clock"]);
}

#[test]
fn a_move_gets_back_the_delay_of_its_players_socket_up_to_the_cap() {
    let server = Server::start();
    let setup = json!({"variant": "chess", "white": "human", "black": "human", "clock": {"base": 600}});
    let id = server.call("new_game", setup)["id"].clone();
    server.play(&id, "e2e4 e7e5");
    let began = std::time::Instant::now();
    let mut socket = server.listen(json!({"game": id}));
    socket.answer_pings_after(std::time::Duration::from_millis(700), 2);
    let game = server.play(&id, "g1f3");
    let elapsed = began.elapsed().as_millis() as u64;
    let charged = 600_000 - game["clock"]["millis"]["white"].as_u64().unwrap();
    // The clock ran for at least the two delays of 700 ms, and for about as long as this test has.
    assert!(charged >= 1_400 - 500 && charged + 250 < elapsed, "{charged} ms of {elapsed}");
}

#[test]
fn offers_within_the_allowance_do_not_put_off_the_flag() {
    let server = Server::start();
    let (white, black) = (server.browser(), server.browser());
    let setup = json!({"variant": "chess", "white": "human", "black": "open", "clock": {"base": 1}});
    let id = white.call("new_game", setup)["id"].clone();
    black.call("join", json!({"id": id}));
    let mut socket = white.listen(json!({"game": id}));
    socket.answer_pings_after(std::time::Duration::from_millis(500), 1);
    white.play(&id, "e2e4");
    black.play(&id, "e7e5");
    let mut pacer = server.listen(json!({}));
    let mut offers = (0..50).map(|_| {
        pacer.heartbeat();
        white.post("offer", json!({"id": id, "kind": "draw"})).0
    });
    assert!(offers.any(|status| status == 409));
    white.wait_for(&id, |game| game["outcome"] == "timeout");
}
