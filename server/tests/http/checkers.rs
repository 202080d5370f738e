//! Checkers, played through the same API functions as chess.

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
    assert!(response.headers()["content-disposition"].to_str().unwrap().contains(".pdn\""));
    assert!(response.body().contains("[GameType \"21\"]") && response.body().contains("[%clk 0:"));
    let exported = hoplite(server.data.path()).args(["export", "--variant", "checkers"]).output().unwrap();
    assert_eq!(&String::from_utf8(exported.stdout).unwrap(), response.body());

    let elsewhere = Server::start();
    let file = server.data.path().join("all.pdn");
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
fn a_shot_is_hinted_analysed_and_explained() {
    let server = Server::start();
    let shot = json!({"variant": "checkers", "fen": "W:W19,23,26,27:B4,10,11,12"});
    assert_eq!(server.call("hint", shot.clone())["code"], "19-15");
    assert!(server.call("hint_reason", shot.clone()).as_str().unwrap().contains("takes two for one."));
    assert_eq!(
        server.call("explain", shot.clone())["terms"][0]["detail"],
        "Black has 4 men, and White 4 men."
    );
    let mut socket = server.listen(json!({"analyse": shot, "lines": 3}));
    let lines = &socket.until("analysis", |analysis| analysis["depth"].as_u64() > Some(5))["lines"];
    assert!(
        lines[0]["codes"][0] == "19-15" && lines[0]["chances"].as_f64() > lines[2]["chances"].as_f64(),
        "{lines}"
    );
}

#[test]
fn the_tables_are_built_on_first_use_and_again_when_damaged() {
    let mut server = Server::start();
    let file = server.data.path().join("endgames/3-pieces.bin");
    let wins = ["W:WK29,K30:BK1", "B:WK29,K30:BK1"];
    assert!(!file.exists());
    // Analysis ends at once for a position that is in the tables, and goes on for any other.
    let proof = |server: &Server, fen: &str| loop {
        let mut socket = server.listen(json!({"analyse": {"variant": "checkers", "fen": fen}}));
        if let Some(proof) = socket.until("analysis", |_| true)["lines"][0]["proof"].as_str() {
            break proof.to_owned();
        }
    };
    assert_eq!([wins[0], wins[1], "W:WK32:BK1"].map(|fen| proof(&server, fen)), ["win", "loss", "draw"]);
    let sound = std::fs::read(&file).unwrap();
    std::fs::write(&file, &sound[..1_000]).unwrap();
    server.kill_and_restart();
    assert_eq!(proof(&server, wins[0]), "win");
    assert!(std::fs::read(&file).unwrap() == sound);
}

#[test]
fn a_review_names_the_shot_and_the_fault_comes_back_as_a_puzzle() {
    let server = Server::start();
    let id = start(
        &server,
        Some("B:W17,19,21,22,23,24,27,28,29,30,31:B1,2,3,4,6,8,10,11,12,13,14"),
        human(),
        human(),
    );
    for code in ["2-7", "22-18"] {
        server.play(&id, code);
    }
    server.call("resign", json!({"id": id, "color": "black"}));
    let report = loop {
        let review = server.call("review", json!({"id": id}));
        if !review["report"].is_null() {
            break review["report"].clone();
        }
    };
    let fault = &report["faults"][0];
    assert_eq!((&fault["ply"], &fault["motif"]), (&json!(0), &json!("shot")), "{fault}");
    assert!(fault["reason"].as_str().unwrap().starts_with("This gives two for one after 1…\u{a0}22-18"));
    let better = &fault["better"][0]["code"];
    assert_eq!(server.call("retry", json!({"id": id, "ply": 0, "code": better}))["is_good"], true);
    assert_eq!(server.call("training", json!({}))["due"], 0);
    let puzzle = server.call("puzzle", json!({"set": "mistakes", "variant": "checkers"}));
    assert_eq!(server.call("puzzle_move", json!({"id": puzzle["id"], "moves": [better]}))["stage"], "solved");
}

#[test]
fn the_theory_names_the_seven_first_moves_and_a_ballot_begins_a_named_game() {
    let server = Server::start();
    let first = server.call("explore", json!({"variant": "checkers", "source": "theory"}));
    let mut names = each(&first["moves"], "name");
    names.sort();
    assert_eq!(names, ["Bristol", "Denny", "Double Corner", "Dundee", "Edinburgh", "Kelso", "Old Faithful"]);
    let ballots = server.call("ballots", json!({"variant": "checkers"}));
    let moves = each(&ballots, "moves");
    assert!((140..175).contains(&moves.len()), "{}", moves.len());
    // The second opening gives a man away, so it is no ballot.
    assert_eq!(["11-15 23-19 8-11", "9-14 21-17 14x21"].map(|own| moves.contains(&own)), [true, false]);
    let game = server.game(&start(&server, ballots[0]["fen"].as_str(), human(), human()));
    assert_eq!((&game["opening"]["name"], &game["turn"]), (&ballots[0]["name"], &json!("white")));
    assert_eq!(server.call("ballots", json!({"variant": "chess"})), json!([]));
}

#[test]
fn shots_have_a_rating_of_their_own() {
    let server = Server::start();
    let puzzle = server.call("puzzle", json!({"variant": "checkers", "theme": "two-for-one"}));
    let shown = server.call("puzzle_solution", json!({"id": puzzle["id"]}));
    assert!(shown["position"]["variant"] == "checkers" && shown["training"]["rating"].as_u64() < Some(1_100));
    assert_eq!(server.call("training", json!({}))["rating"], 1_100);
}

#[test]
fn a_timeout_always_loses_and_friends_get_no_hints() {
    let server = Server::start();
    let host = server.browser();
    let guest = server.browser();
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
