use serde_json::{Value, json};

use crate::server::Server;
use crate::{each, human, slow_engine};

#[test]
fn inspect_lists_the_legal_moves_of_each_variant() {
    let server = Server::start();
    let snapshot = server.call("inspect", json!({"variant": "sacrifice"}));
    assert_eq!(
        (&snapshot["ply"], &snapshot["outcome"], &snapshot["id"]),
        (&json!(0), &json!("ongoing"), &Value::Null)
    );
    assert_eq!(each(&snapshot["legal"], "code").len(), 48);
    assert_eq!(each(&server.call("inspect", json!({"variant": "chess"}))["legal"], "code").len(), 20);
}

#[test]
fn a_move_carries_its_notation_kind_and_effect() {
    let snapshot = Server::start().call("inspect", json!({"variant": "sacrifice", "moves": ["e2d2r"]}));
    let pawn = json!({"color": "white", "role": "pawn"});
    let rook = json!({"color": "white", "role": "rook"});
    assert_eq!(
        snapshot["history"][0],
        json!({
            "code": "e2d2r", "notation": "exd2=R", "kind": "sacrifice",
            "piece": pawn, "from": "e2", "to": "d2", "via": null, "becomes": rook,
            "changes": [
                {"remove": {"square": "d2", "piece": pawn}},
                {"slide": {"from": "e2", "to": "d2"}},
                {"become": {"square": "d2", "piece": rook}},
            ],
            "after": {
                "fen": "rnbqkbnr/pppppppp/8/8/8/8/PPPR1PPP/RNBQKBNR b KQkq - 0 1",
                "turn": "black", "check": null, "balance": 3,
            },
        })
    );
}

#[test]
fn inspect_names_every_outcome() {
    let server = Server::start();
    let cases: Vec<Value> =
        serde_json::from_str(include_str!("../../../engine/tests/data/rules.json")).unwrap();
    for case in &cases {
        let snapshot =
            server.call("inspect", json!({"variant": "chess", "fen": case["fen"], "moves": case["moves"]}));
        assert_eq!(snapshot["outcome"], case["outcome"], "{case}");
    }
    assert_eq!(cases.len(), 13);
}

#[test]
fn a_game_is_played_to_mate_and_can_then_be_undone() {
    let server = Server::start();
    let id = server.new_game(human(), human());
    let mated = server.play(&id, "f2f3 e7e5 g2g4 d8h4");
    assert_eq!(
        (&mated["outcome"], &mated["winner"], &mated["check"]),
        (&json!("checkmate"), &json!("black"), &json!("e1"))
    );
    assert_eq!(each(&mated["history"], "notation"), ["f3", "e5", "g4", "Qh4#"]);
    assert_eq!(server.game(&id), mated);

    let undone = server.call("undo", json!({"id": id, "ply": 4}));
    assert_eq!((&undone["outcome"], &undone["ply"]), (&json!("ongoing"), &json!(3)));
    assert_eq!(server.call("restart", json!({"id": id}))["ply"], 0);
}

#[test]
fn a_resignation_ends_the_game_and_undo_takes_back_only_that() {
    let server = Server::start();
    let id = server.new_game(human(), human());
    server.play(&id, "e2e4");
    let resigned = server.call("resign", json!({"id": id, "color": "black"}));
    assert_eq!(
        (&resigned["outcome"], &resigned["winner"], &resigned["legal"]),
        (&json!("resignation"), &json!("white"), &json!([]))
    );
    let undone = server.call("undo", json!({"id": id, "ply": 1}));
    assert_eq!((&undone["outcome"], &undone["ply"]), (&json!("ongoing"), &json!(1)));
    assert_eq!(server.call("undo", json!({"id": id, "ply": 1, "revision": undone["revision"]}))["ply"], 0);
    server.assert_refuses("undo", json!({"id": id, "ply": 1}), 409, "stale");
}

#[test]
fn premoves_are_offered_while_the_engine_thinks() {
    let server = Server::start();
    let id = server.new_game(human(), slow_engine());
    assert_eq!(server.game(&id)["premoves"], json!([]));
    let waiting = server.play(&id, "e2e4");
    for code in ["e4d5", "f1a6", "e1g1", "a2b2r"] {
        assert!(each(&waiting["premoves"], "code").contains(&code), "{code}");
    }
}

#[test]
fn a_hint_is_the_engines_move() {
    let hint =
        Server::start().call("hint", json!({"variant": "sacrifice", "fen": "8/pp6/8/8/8/6k1/5b2/7K b"}));
    assert_eq!(hint["notation"], "axb7=B#");
}

#[test]
fn analysis_streams_with_the_score_from_whites_side() {
    let server = Server::start();
    let mut listener =
        server.listen(json!({"analyse": {"variant": "sacrifice", "fen": "8/pp6/8/8/8/6k1/5b2/7K b"}}));
    let analysis = listener.until("analysis", |analysis| analysis["depth"] == 3);
    assert_eq!(
        (&analysis["lines"][0]["evaluation"], &analysis["lines"][0]["notation"]),
        (&json!({"mate": -1}), &json!(["axb7=B#"]))
    );
}

#[test]
fn every_subscriber_is_sent_a_move() {
    let server = Server::start();
    let id = server.new_game(human(), human());
    let mut tabs: Vec<_> = (0..10).map(|_| server.listen(json!({"game": id}))).collect();
    for tab in &mut tabs {
        tab.until("snapshot", |game| game["ply"] == 0);
    }
    let played = server.play(&id, "a2b2b");
    for tab in &mut tabs {
        assert_eq!(tab.until("snapshot", |game| game["ply"] == 1), played);
    }
}

#[test]
fn the_editor_gets_a_diagram_for_a_fen_and_a_fen_for_a_diagram() {
    let server = Server::start();
    let edit =
        |input: serde_json::Value| server.call("edit_position", json!({"variant": "chess", "input": input}));
    let mut typed = edit(json!({"fen": "4k3/8/8/8/8/8/4R3/4K3 w"}));
    assert_eq!(typed["validity"], json!({"invalid": "the side not to move is in check"}));
    typed["diagram"]["turn"] = json!("black");
    let mended = edit(json!({"diagram": typed["diagram"]}));
    assert_eq!(
        (&mended["fen"], &mended["validity"]["valid"]["outcome"]),
        (&json!("4k3/8/8/8/8/8/4R3/4K3 b - - 0 1"), &json!("ongoing"))
    );
    server.assert_refuses(
        "edit_position",
        json!({"variant": "chess", "input": {"fen": "4k3/8"}}),
        400,
        "FEN",
    );
}
