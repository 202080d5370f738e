use serde_json::{Value, json};

use crate::server::Server;
use crate::{each, human};

pub fn report(server: &Server, id: &Value) -> Value {
    loop {
        let review = server.call("review", json!({"id": id}));
        if !review["report"].is_null() {
            return review["report"].clone();
        }
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
}

pub fn finished_game(server: &Server, variant: &str, fen: Option<&str>, codes: &str) -> Value {
    let id = server
        .call("new_game", json!({"variant": variant, "fen": fen, "white": "human", "black": "human"}))["id"]
        .clone();
    let turn = server.play(&id, codes)["turn"].clone();
    server.call("resign", json!({"id": id, "color": turn}));
    id
}

#[test]
fn a_planted_blunder_is_named_and_the_review_is_kept_until_the_game_changes() {
    let mut server = Server::start();
    let id = finished_game(&server, "chess", None, "e2e4 e7e5 g1f3 d8h4 f3h4");
    let found = report(&server, &id);
    let blunders: Vec<_> =
        found["faults"].as_array().unwrap().iter().filter(|fault| fault["severity"] == "blunder").collect();
    assert_eq!(
        (blunders.len(), &blunders[0]["played"]["notation"], &blunders[0]["ply"]),
        (1, &json!("Qh4"), &json!(3))
    );
    assert!(
        found["accuracy"]["white"].as_f64() > Some(80.0) && found["accuracy"]["black"].as_f64() < Some(60.0),
        "{found}"
    );

    let reason = blunders[0]["reason"].as_str().unwrap();
    assert!(
        reason.starts_with("This puts the queen on h4, where it is undefended: 3.\u{a0}Nxh4 takes it."),
        "{reason}"
    );
    assert_eq!(blunders[0]["refutation"][0]["notation"], "Nxh4");
    assert_eq!(each(&found["credits"], "credit"), ["theory", "theory", "theory", "best"]);
    let before = json!({"variant": "chess", "moves": ["e4", "e5", "Nf3"]});
    assert_eq!(server.call("hint", before)["code"], blunders[0]["better"][0]["code"]);
    assert!(
        server
            .call("hint_reason", json!({"variant": "chess", "moves": ["e4", "e5", "Nf3", "Qh4"]}))
            .as_str()
            .unwrap()
            .contains("undefended queen on h4")
    );

    let is_good =
        |code: &Value| server.call("retry", json!({"id": id, "ply": 3, "code": code}))["is_good"] == true;
    assert_eq!(
        [&blunders[0]["better"][0]["code"], &json!("d8g5"), &json!("d8h4")].map(is_good),
        [true, false, false]
    );

    server.kill_and_restart();
    assert_eq!(server.call("review", json!({"id": id}))["report"], found);
    for _ in 0..2 {
        server.call("undo", json!({"id": id, "ply": 5, "revision": server.game(&id)["revision"]}));
    }
    server.call("resign", json!({"id": id, "color": "black"}));
    assert_eq!(server.call("study", json!({"id": id}))["source"]["is_reviewed"], false);
}

#[test]
fn a_missed_sacrifice_is_marked() {
    let server = Server::start();
    // Black could mate with a bishop, and lets the queen in instead.
    let id = finished_game(&server, "sacrifice", Some("8/pp6/8/8/8/6k1/5b2/Q6K b"), "b7b5");
    let fault = &report(&server, &id)["faults"][0];
    assert_eq!(
        (&fault["missed_sacrifice"], &fault["better"][0]["notation"]),
        (&json!(true), &json!("axb7=B#"))
    );
}

#[test]
fn a_running_game_is_not_reviewed() {
    let server = Server::start();
    let id = server.new_game(human(), human());
    server.play(&id, "e2e4");
    server.assert_refuses("review", json!({"id": id}), 409, "once it is over");
    server.assert_refuses("retry", json!({"id": id, "ply": 0, "code": "d2d4"}), 409, "not been reviewed");
}

#[test]
fn deleting_a_game_cancels_its_review() {
    let server = Server::start();
    let long_game = format!("{} 1/2-1/2", "Nf3 Nf6 Ng1 Ng8 ".repeat(250));
    let [first, others @ .., last] = [1, 2, 3, 4, 5]
        .map(|round| json!({"id": server.import(&format!("[Round \"{round}\"] {long_game}"))["first"]}));
    for game in others.into_iter().chain([first.clone()]) {
        server.call("review", game);
    }
    server.assert_refuses("review", last.clone(), 503, "Other games");
    server.call("delete", first);
    server.call("review", last);
}

#[test]
fn the_same_game_gets_the_same_review_and_try_again_agrees_with_it() {
    let server = Server::start();
    let [one, other] = [(); 2].map(|()| finished_game(&server, "sacrifice", None, "e2e4 g7h7r d2d4 a7b7b"));
    server.call("review", json!({"id": other}));
    let found = report(&server, &one);
    assert_eq!(found, report(&server, &other));
    assert_eq!((&found["faults"][0]["motif"], &found["is_outdated"]), (&json!("split-pair"), &json!(false)));

    for code in ["b2a2r", "g1f3", "a2a3"] {
        let tried = server.call("retry", json!({"id": one, "ply": 0, "code": code}));
        let played = report(&server, &finished_game(&server, "sacrifice", None, code));
        assert_eq!(tried["is_good"], played["faults"] == json!([]), "{code}");
    }
}

#[test]
fn the_first_moves_are_reported_while_the_rest_are_judged() {
    let server = Server::start();
    let id = server
        .import(&format!("1. e4 e5 2. Qh5 Nc6 3. Qxe5+ Nxe5 {} *", "Nf3 Nf6 Ng1 Ng8 ".repeat(200)))["first"]
        .clone();
    let early = std::iter::repeat_with(|| server.call("review", json!({"id": id})))
        .find(|review| review["done"].as_u64() >= Some(6))
        .unwrap();
    assert!(
        early["report"].is_null() && each(&early["so_far"]["faults"], "motif").contains(&"bad-trade"),
        "{early}"
    );
}

#[test]
fn a_report_tells_the_story_and_points_to_squares() {
    let server = Server::start();
    let found = report(&server, &server.import("1. e4 e5 2. Nf3 Qh4 3. Nxh4 1-0")["first"]);
    let story =
        Vec::from_iter(found["story"].as_array().unwrap().iter().map(|sentence| sentence.as_str().unwrap()));
    assert!(story[1].contains("Qh4") && story[2].ends_with("won on move 3."), "{story:?}");
    assert_eq!((&found["faults"][0]["squares"], &found["good_moves"][0]["ply"]), (&json!(["h4"]), &json!(4)));
}

#[test]
fn many_games_are_reviewed_in_the_background_and_each_player_sees_only_their_own_progress() {
    let server = Server::with(&["--share"]);
    let guest = server.browser();
    guest.import("1. e4 e5 1-0\n\n1. d4 d5 0-1\n\n[Event \"No moves\"][Result \"1-0\"]");
    let mut queue = guest.call("review_games", json!({"filter": {}}));
    assert_eq!(server.owner().call("review_queue", json!({}))["waiting"], 0);
    while queue["waiting"] != 0 {
        queue = guest.call("review_queue", json!({}));
    }
    assert_eq!((&queue["reviewed"], &queue["skipped"]), (&json!(2), &json!(1)));
    let games = guest.call("games", json!({}));
    assert_eq!(
        games["games"].as_array().unwrap().iter().filter(|game| !game["accuracy"].is_null()).count(),
        2
    );
}

#[test]
fn a_queue_of_reviews_has_a_limit_and_can_be_stopped() {
    let server = Server::start();
    let game = |round: usize| format!("[Round \"{round}\"] 1. a3 h6 2. h3 a6 1-0\n");
    server.import(&String::from_iter((0..501).map(game)));
    server.assert_refuses("review_games", json!({"filter": {}}), 413, "At most 500 games");
    let except = server.call("games", json!({}))["games"][0]["id"].clone();
    assert!(
        server.call("review_games", json!({"filter": {"except": except}}))["waiting"].as_u64() > Some(400)
    );
    assert!(server.call("review_queue", json!({"cancel": true}))["waiting"].as_u64() <= Some(1));
}

#[test]
fn the_coach_comments_only_on_a_players_own_coached_game() {
    let server = Server::with(&["--share"]);
    let player = server.browser();
    let setup = |coached: bool| json!({"variant": "chess", "white": "human", "black": {"level": 1}, "coached": coached, "fen": "4k3/p7/3p4/8/8/8/P7/2Q1K3 w"});
    let [plain, coached] =
        [false, true].map(|is_coached| player.call("new_game", setup(is_coached))["id"].clone());
    for id in [&plain, &coached] {
        player.play(id, "c1c5");
    }
    let remark = player.call("remark", json!({"id": coached, "ply": 0}));
    assert_eq!((&remark["kind"], &remark["squares"]), (&json!("mistake"), &json!(["c5"])));
    player.assert_refuses("remark", json!({"id": coached, "ply": 9}), 409, "not been played");
    player.assert_refuses("remark", json!({"id": plain, "ply": 0}), 403, "your own coached games");
    server.browser().assert_refuses(
        "remark",
        json!({"id": coached, "ply": 0}),
        403,
        "your own coached games",
    );
    assert_eq!(player.call("restart", json!({"id": coached}))["aid"], "coach");
    let between_people = json!({"variant": "chess", "white": "human", "black": "open", "coached": true});
    player.assert_refuses("new_game", between_people, 400, "plays the engine");
}
