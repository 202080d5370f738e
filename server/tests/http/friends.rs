use serde_json::{Value, json};

use crate::client::Client;
use crate::each;
use crate::server::Server;

pub struct Match {
    pub id: Value,
    pub white: Client,
    pub black: Client,
}

impl Match {
    pub fn begin(server: &Server, extras: Value) -> Match {
        let white = server.browser();
        let black = server.browser();
        let mut setup = json!({"variant": "sacrifice", "white": "human", "black": "open", "name": "Al"});
        setup.as_object_mut().unwrap().extend(extras.as_object().unwrap().clone());
        let id = white.call("new_game", setup)["id"].clone();
        black.call("join", json!({"id": id, "name": " Bo\n"}));
        Match { id, white, black }
    }

    pub fn play(&self, codes: &str) -> Value {
        let turn = |game: Value, code| {
            if game["turn"] == "white" { &self.white } else { &self.black }.play(&self.id, code)
        };
        codes.split(' ').fold(self.white.game(&self.id), turn)
    }

    fn offer(&self, by: &Client, kind: &str) -> Value {
        by.call("offer", json!({"id": self.id, "kind": kind}))
    }

    fn answer(&self, kind: &str, accept: bool) -> Value {
        json!({"id": self.id, "kind": kind, "accept": accept})
    }
}

#[test]
fn a_friends_name_becomes_a_guests_profile_but_never_replaces_the_owners() {
    for (flags, name) in [(&["--share"][..], json!("Bo")), (&[], json!("Al"))] {
        let server = Server::on(tempfile::TempDir::new().unwrap(), flags);
        let game = Match::begin(&server, json!({}));
        assert_eq!(game.black.call("profile", json!({}))["name"], name);
    }
}

#[test]
fn of_many_who_accept_at_once_exactly_one_gets_the_seat() {
    let server = &Server::start();
    let host = server.browser();
    let id = &host.new_game(json!("open"), json!("human"));
    host.assert_refuses("join", json!({"id": id}), 409, "already have a seat");
    let mut statuses = std::thread::scope(|scope| {
        [(); 4]
            .map(|()| scope.spawn(move || server.browser().post("join", json!({"id": id})).0))
            .map(|racer| racer.join().unwrap())
    });
    statuses.sort_unstable();
    assert_eq!(statuses, [200, 409, 409, 409]);
    assert_eq!(host.game(id)["white"], "human");
}

#[test]
fn only_a_seats_holder_acts_for_it_even_after_a_restart() {
    let mut server = Server::start();
    let mut game = Match::begin(&server, json!({}));
    server.restart_with(&[], &mut [&mut game.white, &mut game.black]);
    let id = &game.id;
    let watcher = server.browser();
    assert_eq!(
        [&game.white, &game.black, &watcher].map(|who| who.game(id)["seats"].clone()),
        [json!(["white"]), json!(["black"]), json!([])]
    );
    for intruder in [&game.black, &watcher, &server] {
        intruder.assert_refuses("play", json!({"id": id, "ply": 0, "code": "e2e4"}), 403, "White's seat");
        intruder.assert_refuses("resign", json!({"id": id, "color": "white"}), 403, "White's seat");
    }
    watcher.assert_refuses("offer", json!({"id": id, "kind": "draw"}), 403, "no seat");
    assert_eq!(game.play("e2d2r")["names"], json!({"white": "Al", "black": "Bo"}));
    game.white.assert_refuses("undo", json!({"id": id, "ply": 1}), 403, "consent");
    game.white.assert_refuses("restart", json!({"id": id}), 403, "consent");
}

#[test]
fn a_draw_offer_stands_until_the_other_side_answers_or_moves() {
    let server = Server::start();
    let game = Match::begin(&server, json!({}));
    game.offer(&game.white, "draw");
    game.white.assert_refuses("answer", game.answer("draw", true), 409, "your own offer");
    assert_eq!(game.play("e2e4")["friends"]["offers"], json!([{"kind": "draw", "by": "white"}]));
    game.play("e7e5");
    game.black.assert_refuses("answer", game.answer("draw", true), 409, "no longer open");

    game.offer(&game.white, "draw");
    assert_eq!(game.black.call("answer", game.answer("draw", false))["outcome"], "ongoing");
    game.offer(&game.black, "draw");
    let drawn = game.offer(&game.white, "draw");
    assert_eq!((&drawn["outcome"], &drawn["winner"]), (&json!("agreement"), &Value::Null));
}

#[test]
fn a_takeback_goes_to_before_the_askers_last_move() {
    let server = Server::start();
    let game = Match::begin(&server, json!({}));
    game.play("e2e4");
    game.black.assert_refuses("offer", json!({"id": game.id, "kind": "takeback"}), 409, "no move");
    game.play("e7e5 g1f3 b8c6");
    assert_eq!(game.offer(&game.white, "takeback")["ply"], 4);
    assert_eq!(game.black.call("answer", game.answer("takeback", true))["ply"], 2);
    game.offer(&game.black, "takeback");
    assert_eq!(each(&game.white.call("answer", game.answer("takeback", true))["history"], "code"), ["e2e4"]);
}

#[test]
fn a_rematch_swaps_the_colours_and_keeps_the_settings() {
    let server = Server::start();
    let game = Match::begin(
        &server,
        json!({"clock": {"base": 600, "increment": 3}, "fen": "4k3/p7/8/8/8/8/3PP3/4K3 w - - 0 1"}),
    );
    game.white.assert_refuses(
        "offer",
        json!({"id": game.id, "kind": "rematch"}),
        409,
        "once the game is over",
    );
    game.play("e2d2r");
    game.black.call("resign", json!({"id": game.id, "color": "black"}));
    game.offer(&game.black, "rematch");
    let next =
        game.white.game(&game.white.call("answer", game.answer("rematch", true))["friends"]["rematch"]);
    assert_eq!((&next["seats"], &next["names"]), (&json!(["black"]), &json!({"white": "Bo", "black": "Al"})));
    assert_eq!(
        (&next["fen"], &next["clock"]["millis"]["white"]),
        (&json!("4k3/p7/8/8/8/8/3PP3/4K3 w - - 0 1"), &json!(600_000))
    );
    game.white.assert_refuses("offer", json!({"id": game.id, "kind": "rematch"}), 409, "already begun");
}

#[test]
fn the_players_get_no_advice_until_the_game_is_over() {
    let server = Server::start();
    let game = Match::begin(&server, json!({}));
    game.white.listen(json!({"analyse": {"variant": "sacrifice"}})).until("analysis", |_| true);
    let position = json!({"variant": "sacrifice", "fen": game.play("e2e4 e7e5")["fen"]});
    game.white.assert_refuses("hint", position.clone(), 403, "no help");
    assert_eq!(game.black.listen(json!({"analyse": position})).until("error", |_| true)["kind"], "forbidden");
    let copy = game.white.call(
        "save_study",
        json!({"text": {"variant": "sacrifice", "items": [{"move": "e4"}, {"move": "e5"}]}}),
    );
    game.white.assert_refuses("review", json!({"id": copy["id"]}), 403, "no help");
    server.browser().listen(json!({"analyse": position})).until("analysis", |_| true);
    game.black.call("resign", json!({"id": game.id, "color": "black"}));
    game.black.listen(json!({"analyse": position})).until("analysis", |_| true);
}

#[test]
fn a_timed_game_can_be_claimed_only_from_a_player_who_has_been_away() {
    let mut server = Server::start();
    let mut game = Match::begin(&server, json!({"clock": {"base": 600}}));
    game.play("e2e4 e7e5");
    game.white.assert_refuses("claim", json!({"id": game.id}), 409, "long enough");

    server.restart_with(&["--grace", "0"], &mut [&mut game.white, &mut game.black]);
    let mut white = game.white.listen(json!({"game": game.id}));
    let black = game.black.listen(json!({"game": game.id}));
    white.until("snapshot", |game| game["friends"]["present"] == json!({"white": true, "black": true}));
    game.white.assert_refuses("claim", json!({"id": game.id}), 409, "is here");
    drop(black);
    white.until("snapshot", |game| game["friends"]["claim_in_millis"] == 0);
    let claimed = game.white.call("claim", json!({"id": game.id}));
    assert_eq!((&claimed["outcome"], &claimed["winner"]), (&json!("abandonment"), &json!("white")));

    let untimed = Match::begin(&server, json!({}));
    untimed.play("e2e4 e7e5");
    untimed.white.assert_refuses("claim", json!({"id": untimed.id}), 409, "clock is running");
}

#[test]
fn offers_can_coexist_belong_to_their_position_and_report_being_declined() {
    let server = Server::start();
    let game = Match::begin(&server, json!({}));
    game.play("e2e4 e7e5");
    game.white.assert_refuses("offer", json!({"id": game.id, "kind": "takeback", "ply": 1}), 409, "stale");
    game.offer(&game.white, "draw");
    assert_eq!(each(&game.offer(&game.black, "takeback")["friends"]["offers"], "kind"), ["draw", "takeback"]);
    game.black.call("answer", game.answer("draw", false));
    let friends = &game.white.game(&game.id)["friends"];
    assert_eq!(
        (&friends["declined"], each(&friends["offers"], "kind")),
        (&json!({"kind": "draw", "by": "white"}), vec!["takeback"])
    );
    assert_eq!(game.play("g1f3")["friends"]["declined"]["kind"], "takeback");
    assert_eq!(game.play("b8c6")["friends"]["declined"], Value::Null);
}

#[test]
fn a_game_can_be_aborted_with_no_result_until_both_have_moved() {
    let server = Server::start();
    let [early, late] = ["e2e4", "e2e4 e7e5"].map(|codes| {
        let game = Match::begin(&server, json!({"clock": {"base": 600}}));
        game.play(codes);
        game
    });
    late.white.assert_refuses("abort", json!({"id": late.id}), 409, "until both have moved");
    server.assert_refuses("abort", json!({"id": early.id}), 403, "no seat");
    assert_eq!(early.white.call("abort", json!({"id": early.id}))["outcome"], "aborted");
    assert!(
        server.get(&format!("/game/{}/pgn", early.id.as_str().unwrap())).body().contains("[Result \"*\"]")
    );
    assert_eq!(server.call("games", json!({"filter": {"standing": "drawn"}}))["total"], 0);
}

#[test]
fn a_link_for_watching_cannot_take_the_seat_or_reveal_the_invitation() {
    let server = Server::with(&["--share"]);
    let host = server.browser();
    let watcher = server.browser();
    let id = host.new_game(json!("human"), json!("open"));
    let url = host.call("invitation", json!({"id": id, "watch": true}))["url"].clone();
    let link = url.as_str().unwrap().rsplit('/').next().unwrap();
    watcher.assert_refuses("join", json!({"id": link}), 403, "only for watching");
    let mut socket = watcher.listen(json!({"game": link}));
    let seen = ["game", "study", "invitation"]
        .map(|function| watcher.call(function, json!({"id": link})).to_string());
    let [page, download] =
        ["", "/pgn"].map(|tail| format!("{:?}", watcher.get(&format!("/game/{link}{tail}"))));
    assert!(download.contains("[Event ") && !download.contains(id.as_str().unwrap()), "{download}");
    for text in seen.into_iter().chain([page, socket.until("snapshot", |_| true).to_string()]) {
        assert!(text.contains(link) && !text.contains(id.as_str().unwrap()), "{text}");
    }
    server.browser().call("join", json!({"id": id}));
    host.play(&id, "e2e4");
    socket.until("snapshot", |game| game["ply"] == 1);
}

#[test]
fn a_deleted_rematch_is_no_longer_offered() {
    let mut server = Server::start();
    let game = Match::begin(&server, json!({}));
    game.black.call("resign", json!({"id": game.id, "color": "black"}));
    game.offer(&game.black, "rematch");
    let mut socket = game.white.listen(json!({"game": game.id}));
    let next = game.offer(&game.white, "rematch")["friends"]["rematch"].clone();
    socket.until("snapshot", |game| game["friends"]["rematch"] == next);
    server.call("delete", json!({"id": next}));
    socket.until("snapshot", |game| game["friends"]["rematch"].is_null());
    server.kill_and_restart();
    assert!(server.game(&game.id)["friends"]["rematch"].is_null());
}
