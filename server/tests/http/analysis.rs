use serde_json::{Value, json};

use crate::server::Server;
use crate::{each, human};

fn study_text(items: Value) -> Value {
    json!({"variant": "sacrifice", "tags": [["White", "A \"B\""]], "items": items})
}

#[test]
fn several_lines_come_best_first_and_are_legal() {
    let server = Server::start();
    let analysis = server
        .listen(json!({"analyse": {"variant": "sacrifice"}, "lines": 5}))
        .until("analysis", |found| found["depth"] == 6);
    let lines = analysis["lines"].as_array().unwrap();
    assert_eq!(lines.len(), 5);
    assert!(lines.is_sorted_by(|a, b| a["chances"].as_f64() >= b["chances"].as_f64()));
    for line in lines {
        let played = server.call("inspect", json!({"variant": "sacrifice", "moves": line["codes"]}));
        assert_eq!(json!(each(&played["history"], "notation")), line["notation"]);
    }
    assert_eq!(
        server.listen(json!({"analyse": {"variant": "chess"}, "lines": 6})).until("error", |_| true)["kind"],
        "invalid"
    );
}

#[test]
fn analysis_that_fills_the_pool_holds_up_neither_a_game_nor_another_analysis() {
    let server = Server::start();
    let threads = std::thread::available_parallelism().unwrap().get().max(2);
    let listen = || server.listen(json!({"analyse": {"variant": "chess"}, "lines": 1}));
    let mut boards: Vec<_> = (0..=threads).map(|_| listen()).collect();
    for board in &mut boards {
        board.until("analysis", |_| true);
    }
    // Waiting for a thread would take half a minute, and lose the game on time.
    let setup =
        json!({"variant": "chess", "white": {"level": 2}, "black": {"level": 2}, "clock": {"base": 20}});
    let id = server.call("new_game", setup)["id"].clone();
    assert!(server.wait_for(&id, |game| game["ply"].as_u64() >= Some(6))["outcome"] != "timeout");
}

#[test]
fn the_explanation_names_the_sacrifice_only_where_there_is_one() {
    let server = Server::start();
    let terms = |variant: &str| {
        server.call("explain", json!({"variant": variant, "fen": "4k3/p6p/8/8/8/8/3PP3/4K3 w"}))["terms"]
            .clone()
    };
    let sacrifices = |terms: Value| {
        terms.as_array().unwrap().iter().find(|term| term["name"] == "Sacrifices available").cloned()
    };
    let term = sacrifices(terms("sacrifice")).unwrap();
    assert!(term["white"].as_i64() > Some(100) && term["black"] == 0, "{term}");
    assert_eq!(sacrifices(terms("chess")), None);
}

#[test]
fn the_explanation_gives_both_evaluations_for_white() {
    let fen = "3qk3/pp6/8/8/8/8/PP6/3RK3 b";
    let answer = Server::start().call("explain", json!({"variant": "chess", "fen": fen}));
    let position = engine::Position::from_fen(fen, engine::Variant::Chess).unwrap();
    assert_eq!(answer["total"], engine::eval::explain(&position).total);
    assert_eq!(answer["network"], -engine::eval::Network::built_in(position.variant()).evaluate(&position));
}

#[test]
fn an_analysis_is_saved_reopened_and_replaced_only_by_whoever_saw_the_last_version() {
    let server = Server::with(&["--share"]);
    let author = server.browser();
    let other = server.browser();
    let text =
        study_text(json!([{"move": "e2d2r"}, {"comment": "a }\n<b>"}, "open", {"move": "e2e4"}, "close"]));
    let saved = author.call("save_study", json!({"text": text}));
    let study = other.call("study", json!({"id": saved["id"]}));
    assert_eq!(
        (&study["items"][1], &study["items"][3]["move"]["notation"]),
        (&json!({"comment": "a ｝\n<b>"}), &json!("e4"))
    );
    assert_eq!((&saved["is_writable"], &study["source"]["is_writable"]), (&json!(true), &json!(false)));
    assert_eq!(author.call("games", json!({}))["games"][0]["kind"], "analysis");

    let replace = json!({"id": saved["id"], "revision": saved["revision"], "text": study_text(json!([{"move": "d2d4"}]))});
    other.assert_refuses("save_study", replace.clone(), 403, "your own");
    author.call("save_study", replace.clone());
    author.assert_refuses("save_study", replace, 409, "saved elsewhere");
    assert_eq!(each(&author.game(&saved["id"])["history"], "notation"), ["d4"]);

    let played = author.new_game(human(), human());
    author.assert_refuses("save_study", json!({"id": played, "revision": 0, "text": text}), 403, "your own");
}

#[test]
fn a_bad_study_or_pgn_names_its_cause() {
    let server = Server::start();
    for (text, cause) in [
        (study_text(json!([{"move": "e2e5"}])), "illegal move 1. e2e5"),
        (study_text(json!([{"move": "e2e4"}, "close"])), "closes no variation"),
        (json!({"variant": "chess", "tags": [["a \"b\"]\n[c", "d"]], "items": []}), "name of a tag"),
    ] {
        server.assert_refuses("save_study", json!({"text": text}), 400, cause);
    }
    server.assert_refuses("study", json!({"pgn": "1. e4 *\n\n1. d4 *"}), 400, "several games");
    server.assert_refuses("study", json!({"pgn": "hello"}), 400, "no game");
    assert_eq!(server.call("games", json!({}))["total"], 0);
}
