//! The server decides what counts: which games are rated, who is absent, and how often a game is counted.

use std::time::Duration;

use serde_json::{Value, json};

use crate::client::Client;
use crate::friends::Match;
use crate::server::{Server, run_sql};
use crate::{human, slow_engine};

fn rated_game(player: &Client) -> Value {
    let id = player.new_game(human(), json!({"level": 0}));
    player.play(&id, "e2e4");
    player.wait_for(&id, |game| game["ply"] == 2);
    id
}

fn line(moves: &str) -> Value {
    json!({"variant": "sacrifice", "moves": Vec::from_iter(moves.split_whitespace())})
}

#[test]
fn advice_that_names_a_game_unrates_it_in_the_same_step() {
    let server = Server::with(&["--share"]);
    let player = server.browser();
    for (function, aid) in
        [("hint", "hint"), ("hint_reason", "hint"), ("explain", "evaluation"), ("explore", "evaluation")]
    {
        let id = rated_game(&player);
        let request = json!({"variant": "sacrifice", "source": "theory", "id": id});
        server.browser().call(function, request.clone());
        assert_eq!(player.game(&id)["is_rated"], true, "a stranger's {function}");
        player.call(function, request);
        assert_eq!(player.game(&id)["aid"], aid, "{function}");
    }
    for field in ["game", "about"] {
        let fresh = player.new_game(human(), json!({"level": 0}));
        for (id, is_rated) in [(fresh, true), (rated_game(&player), false)] {
            player.listen(json!({field: id, "analyse": line("")})).until("analysis", |_| true);
            assert_eq!(player.game(&id)["is_rated"], is_rated, "{field}");
        }
    }
    player.assert_refuses("hint", json!({"variant": "chess", "id": "none"}), 404, "no game");
}

#[test]
fn a_friend_game_blocks_advice_only_from_its_present_position_and_while_it_is_played() {
    let server = Server::start();
    let game = Match::begin(&server, json!({}));
    game.play("e2e4 e7e5 g1f3");
    let status = |moves: &str| game.white.post("explain", line(moves)).0;
    let lines = ["", "e2e4 e7e5", "e2e4 e7e5 d2d4", "e2e4 e7e5 g1f3", "g1f3 e7e5 e2e4 b8c6"];
    assert_eq!(lines.map(status), [200, 200, 200, 403, 403]);
    run_sql(server.data.path(), "UPDATE games SET updated_at = updated_at - 3600");
    assert_eq!(status(lines[3]), 200);
    let mut friends_page = game.black.listen(json!({"game": game.id}));
    friends_page.until("snapshot", |_| true);
    assert_eq!(status(lines[3]), 403);
}

#[test]
fn an_untimed_game_whose_friend_has_gone_can_end_with_no_result() {
    let server = Server::with(&["--grace", "1"]);
    let game = Match::begin(&server, json!({}));
    let mut friends_page = game.black.listen(json!({"game": game.id}));
    friends_page.until("snapshot", |_| true);
    game.play("e2e4 e7e5");
    game.white.assert_refuses("abort", json!({"id": game.id}), 409, "is here");
    drop(friends_page);
    while game.white.game(&game.id)["friends"]["abort_in_millis"] != 0 {
        server.listen(json!({})).let_pass(Duration::from_millis(200));
    }
    let ended = game.white.call("abort", json!({"id": game.id}));
    assert_eq!((&ended["outcome"], &ended["winner"]), (&json!("aborted"), &Value::Null));
}

#[test]
fn a_host_who_has_gone_elsewhere_hears_of_the_join_and_is_absent_only_from_the_start_of_play() {
    let server = Server::with(&["--grace", "2"]);
    let [host, friend] = [(); 2].map(|()| server.browser());
    let setup = json!({"variant": "chess", "white": "human", "black": "open", "clock": {"base": 600}});
    let id = host.call("new_game", setup)["id"].clone();
    friend.call("profile", json!({}));
    let mut friends_page = friend.listen(json!({"game": id}));
    host.play(&id, "e2e4");
    let mut elsewhere = host.listen(json!({"news": true}));
    assert_eq!(elsewhere.until("news", |_| true), json!([]));
    friends_page.let_pass(Duration::from_millis(2_500));

    friend.call("join", json!({"id": id, "name": "Bo"}));
    assert_eq!(elsewhere.until("news", |_| true), json!([{"kind": "begun", "game": id, "friend": "Bo"}]));
    friend.play(&id, "e7e5");
    friend.assert_refuses("claim", json!({"id": id}), 409, "long enough");

    host.play(&id, "g1f3");
    assert_eq!(elsewhere.until("news", |_| true), json!([]));
    friend.call("resign", json!({"id": id, "color": "black"}));
    friend.call("offer", json!({"id": id, "kind": "rematch"}));
    assert_eq!(elsewhere.until("news", |_| true)[0]["kind"], "rematch-offered");
    assert_eq!(server.browser().listen(json!({"news": true})).until("news", |_| true), json!([]));
}

#[test]
fn nobody_is_charged_while_the_server_is_suspended() {
    let server = Server::start();
    let setup = json!({"variant": "chess", "white": "human", "black": "human", "clock": {"base": 3}});
    let id = server.call("new_game", setup)["id"].clone();
    server.play(&id, "e2e4 e7e5");
    server.signal("-STOP");
    std::thread::sleep(Duration::from_millis(3_500));
    server.signal("-CONT");
    assert_eq!(server.play(&id, "g1f3")["outcome"], "ongoing");
    assert_eq!(server.wait_for(&id, |game| game["outcome"] != "ongoing")["outcome"], "timeout");
}

#[test]
fn a_flag_or_a_resignation_behind_locked_pawns_is_a_draw() {
    let server = Server::start();
    for (fen, winner) in [
        ("8/8/k7/p1p1p1p1/P1P1P1P1/8/K7/8 w", Value::Null),
        ("4b3/8/k7/p1p1p1p1/P1P1P1P1/8/K7/8 w", json!("black")),
        ("5b2/8/k7/p1p1p1p1/P1P1P1P1/8/K7/5B2 w", Value::Null),
        ("8/8/k7/p1p1p3/P1P1P3/8/K7/8 w", json!("black")),
    ] {
        let setup = json!({"variant": "sacrifice", "fen": fen, "white": "human", "black": "human"});
        let id = server.call("new_game", setup)["id"].clone();
        assert_eq!(server.call("resign", json!({"id": id, "color": "white"}))["winner"], winner, "{fen}");
    }
    let fen = "8/8/k7/p1p1p1p1/P1P1P1P1/8/K7/8 w";
    let setup =
        json!({"variant": "chess", "fen": fen, "white": "human", "black": "human", "clock": {"base": 1}});
    let id = server.call("new_game", setup)["id"].clone();
    server.play(&id, "a2b2 a6b6");
    assert_eq!(server.wait_for(&id, |game| game["outcome"] == "timeout")["winner"], Value::Null);
}

#[test]
fn a_game_that_is_undone_after_its_end_again_and_again_counts_once() {
    let server = Server::start();
    let id = server.new_game(human(), slow_engine());
    server.play(&id, "g2h2r");
    for _ in 0..4 {
        server.call("resign", json!({"id": id, "color": "white"}));
        server.call("undo", json!({"id": id, "ply": 1}));
    }
    server.call("resign", json!({"id": id, "color": "white"}));
    assert_eq!(server.call("games", json!({}))["total"], 2);
    let explored = server.call("explore", json!({"variant": "sacrifice", "source": "library"}));
    assert_eq!((&explored["total"], &explored["moves"][0]["results"]["black"]), (&json!(1), &json!(1)));
    // An opening is listed once it has two games.
    assert_eq!(server.call("progress", json!({}))["openings"], json!([]));
    server.call("restart", json!({"id": id}));
    server.play(&id, "g2h2r");
    server.call("resign", json!({"id": id, "color": "white"}));
    assert_eq!(server.call("progress", json!({}))["openings"][0]["tally"]["lost"], 2);
}

#[test]
fn undo_after_the_end_cannot_take_a_guest_past_their_quota() {
    let server = Server::with(&["--share"]);
    let guest = server.browser();
    let id = guest.new_game(human(), human());
    guest.play(&id, "e2e4");
    let items = json!([{"move": "e2e4"}, {"comment": "note"}]);
    guest.call("save_notes", json!({"id": id, "revision": 0, "items": items}));
    run_sql(server.data.path(), "UPDATE notes SET pgn = pgn || printf('%.*c', 9000000, ' ')");
    guest.call("resign", json!({"id": id, "color": "white"}));
    guest.call("undo", json!({"id": id, "ply": 1}));
    let games = guest.call("games", json!({}))["games"].clone();
    assert_eq!(games.as_array().unwrap().iter().filter(|game| game["has_notes"] == true).count(), 1);
}

#[test]
fn a_repeated_undo_after_resigning_takes_back_no_move() {
    let server = Server::start();
    let id = server.new_game(human(), human());
    server.play(&id, "e2e4 e7e5");
    for sends_revision in [false, true] {
        let resigned = server.call("resign", json!({"id": id, "color": "white"}));
        let undo = json!({"id": id, "ply": 2, "revision": sends_revision.then_some(&resigned["revision"])});
        assert_eq!(server.call("undo", undo.clone())["ply"], 2);
        server.assert_refuses("undo", undo, 409, "stale");
    }
    let revision = server.game(&id)["revision"].clone();
    assert_eq!(server.call("undo", json!({"id": id, "ply": 2, "revision": revision}))["ply"], 1);
}

#[test]
fn a_restart_leaves_the_notes_with_the_old_game() {
    let server = Server::start();
    for is_finished in [false, true] {
        let id = server.new_game(human(), human());
        server.play(&id, "e2e4");
        server.call(
            "save_notes",
            json!({"id": id, "revision": 0, "items": [{"move": "e2e4"}, {"comment": "old"}]}),
        );
        if is_finished {
            server.call("resign", json!({"id": id, "color": "white"}));
        }
        server.call("restart", json!({"id": id}));
        server.play(&id, "d2d4");
        assert_eq!(server.call("study", json!({"id": id}))["items"].as_array().unwrap().len(), 1);
    }
    assert_eq!(server.get("/games.pgn").body().matches("{old}").count(), 2);
}

#[test]
fn of_notes_that_are_saved_at_once_all_but_one_get_a_conflict() {
    let server = &Server::start();
    let id = &server.new_game(human(), human());
    server.play(id, "e2e4");
    for revision in 0..10 {
        let save = || {
            server.post("save_notes", json!({"id": id, "revision": revision, "items": [{"move": "e2e4"}]})).0
        };
        let mut statuses =
            std::thread::scope(|scope| [(); 3].map(|()| scope.spawn(save)).map(|tab| tab.join().unwrap()));
        statuses.sort_unstable();
        assert_eq!(statuses, [200, 409, 409]);
    }
}

#[test]
fn a_move_that_is_not_offered_gets_its_reason() {
    let server = Server::start();
    let pinned = "1k2r3/8/8/8/8/8/3PP3/R3K3 w";
    for (variant, fen, from, to, reason, is_out_of_reach) in [
        ("sacrifice", pinned, "e2", "d2", "The pawn on e2 is pinned", false),
        ("chess", pinned, "a1", "b2", "The rook on a1 cannot move to b2.", true),
        ("checkers", "B:W32:B11", "f6", "g7", "A man moves one square diagonally forward", true),
        ("checkers", "B:W32:B11", "f6", "f5", "The pieces stay on the dark squares.", true),
    ] {
        let refused = server.call("refusal", json!({"variant": variant, "fen": fen, "from": from, "to": to}));
        assert!(refused["reason"].as_str().unwrap().starts_with(reason), "{refused}");
        assert_eq!(refused["is_out_of_reach"], is_out_of_reach);
    }
    assert_eq!(
        server.call("refusal", json!({"variant": "sacrifice", "fen": pinned, "from": "d2", "to": "e2"})),
        Value::Null
    );
}

#[test]
fn a_game_from_a_level_start_is_rated_but_one_from_another_position_is_not() {
    let server = Server::start();
    let level_start = server.call("ballots", json!({"variant": "sacrifice"}))[0]["fen"].clone();
    let begin = |variant: &str| {
        server.call(
            "new_game",
            json!({"variant": variant, "fen": level_start, "white": "human", "black": {"level": 1}}),
        )
    };
    assert_eq!(begin("chess")["is_rated"], false);
    let id = begin("sacrifice")["id"].clone();
    server.play(&id, "h2h3");
    server.listen(json!({"game": id})).until("snapshot", |game| game["ply"] == 2);
    server.call("resign", json!({"id": id, "color": "white"}));
    assert_eq!(server.call("progress", json!({}))["history"][0]["game"], id);
}
