//! Checkers through the same functions as chess.

use serde_json::{Value, json};

use crate::server::{Server, hoplite};
use crate::{each, human};

fn start(server: &Server, fen: Option<&str>, white: Value, black: Value) -> Value {
    server.call("new_game", json!({"variant": "checkers", "fen": fen, "white": white, "black": black}))["id"]
        .clone()
}

#[test]
fn black_moves_first_and_the_numbers_are_the_codes() {
    let start = Server::start().call("inspect", json!({"variant": "checkers"}));
    let mut codes = each(&start["legal"], "code");
    assert_eq!(codes, each(&start["legal"], "notation"));
    codes.sort();
    assert_eq!(codes, ["10-14", "10-15", "11-15", "11-16", "12-16", "9-13", "9-14"]);
    assert_eq!((&start["turn"], &start["start"]["numbering"][0]), (&json!("black"), &json!("b8")));
}

#[test]
fn a_multiple_jump_is_one_move_with_its_hops_and_no_other_will_do() {
    let mut server = Server::start();
    let id = start(&server, Some("W:W18,30:B7,15"), human(), human());
    let game = server.game(&id);
    assert_eq!(game["legal"][0]["hops"], json!([{"over": "e5", "to": "f6"}, {"over": "e7", "to": "d8"}]));
    assert!(game["compulsion"].as_str().unwrap().contains("compulsory"));
    for (code, cause) in
        [("30-25", "capture is compulsory"), ("18x11", "must be completed"), ("e2e4", "square numbers")]
    {
        server.assert_refuses("play", json!({"id": id, "ply": 0, "code": code}), 400, cause);
    }
    server.play(&id, "18x11x2");
    server.kill_and_restart();
    let game = server.game(&id);
    assert_eq!([&game["fen"], &game["outcome"], &game["winner"]], ["B:WK2,30:B", "no-moves", "white"]);
    assert_eq!(server.call("undo", json!({"id": id, "ply": 1}))["outcome"], "ongoing");
}

#[test]
fn two_engines_finish_a_timed_game_and_it_comes_back_from_its_own_pdn() {
    let server = Server::start();
    let setup =
        json!({"variant": "checkers", "white": {"level": 0}, "black": {"level": 6}, "clock": {"base": 600}});
    let id = server.call("new_game", setup)["id"].clone();
    let game = server.wait_for(&id, |game| game["outcome"] != "ongoing");
    server.play(&server.new_game(human(), human()), "e2e4");

    let response = server.get(&format!("/game/{}/pdn", id.as_str().unwrap()));
    assert!(response.headers()["content-disposition"].to_str().unwrap().ends_with(".pdn\""));
    assert!(response.body().contains("[GameType \"21\"]") && response.body().contains("[%clk 0:"));
    let exported = hoplite(server.data.path()).args(["export", "--variant", "checkers"]).output().unwrap();
    assert_eq!(&String::from_utf8(exported.stdout).unwrap(), response.body());

    let (elsewhere, file) = (Server::start(), server.data.path().join("all.pdn"));
    std::fs::write(&file, server.get("/games.pgn").body()).unwrap();
    assert!(hoplite(elsewhere.data.path()).arg("import").arg(file).output().unwrap().status.success());
    let shelf = elsewhere.call("games", json!({"filter": {"variant": "checkers"}}));
    let copy = elsewhere.game(&shelf["games"][0]["id"]);
    assert_eq!([&shelf["total"], &elsewhere.call("games", json!({}))["total"]], [1, 2]);
    for field in ["history", "outcome", "winner"] {
        assert_eq!(copy[field], game[field]);
    }
}

#[test]
fn hints_are_given_but_analysis_and_review_are_not() {
    let server = Server::start();
    let shot = json!({"variant": "checkers", "fen": "W:W19,23,26,27:B4,10,11,12"});
    assert_eq!(server.call("hint", shot.clone())["code"], "19-15");
    let id = start(&server, Some("W:W22:B18"), human(), human());
    server.play(&id, "22x15");
    for (function, body) in
        [("explain", &shot), ("study", &shot), ("study", &json!({"id": id})), ("review", &json!({"id": id}))]
    {
        server.assert_refuses(function, body.clone(), 400, "not offered for checkers");
    }
    let error = server.listen(json!({"analyse": shot})).until("error", |_| true);
    assert!(error["message"].as_str().unwrap().contains("not offered"));
}

#[test]
fn a_fallen_flag_always_loses_and_friends_get_no_hints() {
    let server = Server::start();
    let (host, guest) = (server.browser(), server.browser());
    let setup =
        |clock: Value| json!({"variant": "checkers", "black": "human", "white": "open", "clock": clock});
    let [untimed, timed] = [Value::Null, json!({"base": 1})].map(|clock| {
        let id = host.call("new_game", setup(clock))["id"].clone();
        guest.call("join", json!({"id": id}));
        assert!(!host.play(&id, "11-15")["premoves"].as_array().unwrap().is_empty());
        guest.play(&id, "23-19");
        id
    });
    assert_eq!(host.wait_for(&timed, |game| game["outcome"] == "timeout")["winner"], "white");
    host.assert_refuses(
        "hint",
        json!({"variant": "checkers", "fen": host.game(&untimed)["fen"]}),
        403,
        "no help",
    );
}
