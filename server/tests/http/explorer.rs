//! `/api/explore`, the position index behind it, and the names of openings.

use rusqlite::Connection;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::client::Client;
use crate::server::{Server, hoplite};
use crate::{each, human};

fn explore(client: &Client, variant: &str, source: &str, line: &str) -> Value {
    let moves = Vec::from_iter(line.split_whitespace());
    client.call("explore", json!({"variant": variant, "source": source, "moves": moves}))
}

/// Returns the library's moves after a line, each with its count as in "e4 3", and how many games reached the
/// position.
fn played(client: &Client, variant: &str, line: &str) -> (String, u64) {
    let found = explore(client, variant, "library", line);
    let words = |mv: &Value| format!("{} {}", mv["notation"].as_str().unwrap(), mv["games"]);
    (
        Vec::from_iter(found["moves"].as_array().unwrap().iter().map(words)).join(", "),
        found["total"].as_u64().unwrap(),
    )
}

fn chess(games: &[&str]) -> String {
    games
        .iter()
        .zip(1..)
        .map(|(moves, round)| format!("[Variant \"Standard\"]\n[Round \"{round}\"]\n\n{moves}\n\n"))
        .collect()
}

/// Counts the blocks of the position index that are out of date.
fn blocks_behind(server: &Server) -> u32 {
    let query = "SELECT count(*) FROM position_blocks WHERE indexed != revision";
    Connection::open(server.data.path().join("hoplite.db"))
        .unwrap()
        .query_row(query, [], |row| row.get(0))
        .unwrap()
}

#[test]
fn the_theory_lists_moves_best_first_with_scores_for_white() {
    let server = Server::start();
    let scores = |found: &Value| {
        let moves = found["moves"].as_array().unwrap().iter();
        Vec::from_iter(moves.map(|mv| mv["evaluation"]["centipawns"].as_i64().unwrap()))
    };
    let start = explore(&server, "sacrifice", "theory", "");
    assert_eq!((scores(&start).len(), &start["name"]), (48, &Value::Null));
    assert!(scores(&start).is_sorted_by(|a, b| a >= b));

    let first = &start["moves"][0];
    let reply = explore(&server, "sacrifice", "theory", first["code"].as_str().unwrap());
    assert!(scores(&reply).is_sorted());
    assert_eq!((&reply["name"], &reply["moves"][0]["evaluation"]), (&first["name"], &first["evaluation"]));
    assert_eq!(reply["moves"][0]["notation"], first["line"][0]);
    assert!(reply["name"].is_string() && reply["plan"].is_string());

    let trap = explore(&server, "sacrifice", "theory", "dxe2=R cxd7=R");
    let trap = trap["moves"].as_array().unwrap().iter().find(|mv| mv["notation"] == "Nf3").unwrap();
    assert_eq!((&trap["evaluation"], &trap["is_trap"]), (&json!({"mate": -1}), &json!(true)));
}

#[test]
fn outside_the_theory_the_list_is_empty_and_bad_input_is_named() {
    let server = Server::start();
    assert_eq!(explore(&server, "sacrifice", "theory", "a3 h6 Ra2 Rh7 Ra1")["moves"], json!([]));
    let sicilian = explore(&server, "chess", "theory", "Nf3 c5 e4");
    assert_eq!(
        [&sicilian["moves"], &sicilian["name"], &sicilian["eco"]],
        [&json!([]), &json!("Sicilian Defence"), &json!("B27")]
    );
    for (field, value, cause) in [
        ("variant", json!("atomic"), "'atomic' is not a variant"),
        ("source", json!("masters"), "'masters' is not a source"),
        ("fen", json!("8/8 w"), "FEN"),
        ("moves", json!(["e4", "e4"]), "'e4' is illegal"),
    ] {
        let mut body = json!({"variant": "sacrifice", "source": "theory"});
        body[field] = value;
        server.assert_refuses("explore", body, 400, cause);
    }
}

#[test]
fn the_library_counts_results_and_transpositions_once_for_each_game() {
    let server = Server::start();
    server.import(&chess(&[
        "1. d4 Nf6 2. c4 e6 3. Nc3 1-0",
        "1. c4 e6 2. d4 Nf6 3. Nc3 (3. a3) 1/2-1/2",
        "1. d4 e6 2. c4 Nf6 3. g3 0-1",
        "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 5. d4 Nf6 6. c4 e6 *",
    ]));
    assert_eq!(played(&server, "chess", ""), ("d4 3, Nf3 1, c4 1".into(), 4));
    assert_eq!(played(&server, "sacrifice", ""), (String::new(), 0));

    let found = explore(&server, "chess", "library", "d4 Nf6 c4 e6");
    assert_eq!((each(&found["moves"], "code"), &found["total"]), (vec!["b1c3", "g2g3"], &json!(4)));
    assert_eq!(found["moves"][0]["results"], json!({"white": 1, "draws": 1, "black": 0}));
    assert_eq!(found["moves"][1]["name"], "Catalan Opening");
    assert_eq!(
        Vec::from_iter(found["games"].as_array().unwrap().iter().map(|game| &game["ply"])),
        [12, 4, 4, 4]
    );
}

#[test]
fn the_index_follows_moves_undo_saving_and_deletion() {
    let server = Server::start();
    // The answer must be the same from replayed games as from the index, which the first search starts
    // building.
    let expect = |line: &str, moves: &str| {
        assert_eq!(played(&server, "sacrifice", line).0, moves);
        while blocks_behind(&server) > 0 {
            played(&server, "sacrifice", line);
        }
        assert_eq!(played(&server, "sacrifice", line).0, moves);
    };
    let id = server.new_game(human(), human());
    server.play(&id, "a2b2r a7b7b");
    expect("axb2=R", "axb7=B 1");
    server.call("undo", json!({"id": id, "ply": 2}));
    expect("axb2=R", "");
    server.play(&id, "a7b7r");
    expect("axb2=R", "axb7=R 1");
    server.call("resign", json!({"id": id, "color": "white"}));
    assert_eq!(explore(&server, "sacrifice", "library", "")["moves"][0]["results"]["black"], 1);

    let text = |code: &str| json!({"variant": "sacrifice", "items": [{"move": code}]});
    let saved = server.call("save_study", json!({"text": text("e2e4")}));
    expect("", "axb2=R 1, e4 1");
    server
        .call("save_study", json!({"id": saved["id"], "revision": saved["revision"], "text": text("d2d4")}));
    expect("", "axb2=R 1, d4 1");
    server.call("delete", json!({"id": id}));
    expect("", "d4 1");
}

#[test]
fn many_games_are_paged_and_survive_a_backup_with_gaps_in_it() {
    let mut server = Server::start();
    let undone = server.import(&chess(&["1. d4 *"; 300]));
    server.import(&chess(&["1. e4 c5 1-0"; 600]));
    while blocks_behind(&server) > 0 {
        assert_eq!(played(&server, "chess", "").1, 900);
    }
    assert_eq!(played(&server, "chess", ""), ("e4 600, d4 300".into(), 900));
    server.call("undo_import", json!({"id": undone["id"]}));
    while blocks_behind(&server) > 0 {
        assert_eq!(played(&server, "chess", "").1, 600);
    }

    let backup = server.data.path().join("copy");
    let restored = TempDir::new().unwrap();
    assert!(hoplite(server.data.path()).arg("backup").arg(&backup).output().unwrap().status.success());
    assert!(hoplite(restored.path()).arg("restore").arg(&backup).output().unwrap().status.success());
    server = Server::on(restored, &[]);
    let page = |offset: u64| {
        let body = json!({"variant": "chess", "source": "library", "moves": ["e4"], "offset": offset});
        server.call("explore", body)["games"].as_array().unwrap().len()
    };
    assert_eq!([0, 595, u64::MAX].map(page), [10, 5, 0]);
}

#[test]
fn a_guest_sees_only_their_own_games_and_nobody_is_helped_against_a_friend() {
    let server = Server::with(&["--share"]);
    let owner = server.owner();
    let guest = server.browser();
    owner.import(&chess(&["1. e4 *"]));
    guest.import(&chess(&["1. d4 *"]));
    assert_eq!(played(&guest, "chess", ""), ("d4 1".into(), 1));
    assert_eq!(played(&server.browser(), "chess", ""), (String::new(), 0));
    assert_eq!(played(&owner, "chess", ""), ("d4 1, e4 1".into(), 2));

    let id = owner.new_game(human(), json!("open"));
    guest.call("join", json!({"id": id}));
    owner.play(&id, "g2h2r");
    guest.play(&id, "b7a7r");
    for source in ["theory", "library"] {
        let body = json!({"variant": "sacrifice", "source": source, "moves": ["g2h2r", "b7a7r"]});
        owner.assert_refuses("explore", body, 403, "against a friend");
    }
}

#[test]
fn null_moves_and_jumps_with_the_same_ends_are_indexed() {
    let server = Server::start();
    server.import(&chess(&["1. e4 c5 2. -- d6 3. d4 *"]));
    assert_eq!(played(&server, "chess", "e4"), ("c5 1".into(), 1));
    let fen = "rnbqkbnr/pp2pppp/3p4/2p5/4P3/8/PPPP1PPP/RNBQKBNR w KQkq";
    let found = server.call("explore", json!({"variant": "chess", "source": "library", "fen": fen}));
    assert_eq!((each(&found["moves"], "notation"), &found["games"][0]["ply"]), (vec!["d4"], &json!(4)));
    assert_eq!(server.call("games", json!({}))["games"][0]["opening"]["name"], "Sicilian Defence");

    let game =
        json!({"variant": "checkers", "fen": "B:W6,7,14,15,30:B2", "white": "human", "black": "human"});
    server.play(&server.call("new_game", game.clone())["id"], "2x11x18");
    let found =
        server.call("explore", json!({"variant": "checkers", "fen": game["fen"], "source": "library"}));
    assert_eq!(each(&found["moves"], "code"), ["2x11x18"]);
}

#[test]
fn a_game_shows_its_opening_and_is_found_by_it_without_a_tag() {
    let server = Server::start();
    let id = server.import(&chess(&["1. c4 e6 2. d4 d5 3. Nc3 Nf6 4. h3 1-0"]))["first"].clone();
    server.import(&chess(&["1. e4 e6 *"]));
    let opening = json!({"name": "Queen's Gambit Declined", "eco": "D35"});
    assert_eq!(server.game(&id)["opening"], opening);
    for (text, name) in [
        ("queen’s gambit", "Queen's Gambit Declined"),
        ("Queens Gambit d35", "Queen's Gambit Declined"),
        ("french defense", "French Defence"),
    ] {
        let found = server.call("games", json!({"filter": {"text": text}}));
        assert_eq!(
            (&found["total"], &found["games"][0]["opening"]["name"]),
            (&json!(1), &json!(name)),
            "{text}"
        );
    }
    let report = std::iter::repeat_with(|| server.call("review", json!({"id": id}))["report"].take());
    assert_eq!(report.into_iter().find(Value::is_object).unwrap()["opening"], opening);
}

#[test]
fn an_index_built_with_other_keys_is_built_again() {
    let mut server = Server::start();
    server.import(&chess(&["1. e4 *"]));
    server.kill();
    let spoil = "UPDATE position_index SET fingerprint = 1; UPDATE position_entries SET entries = x''";
    Connection::open(server.data.path().join("hoplite.db")).unwrap().execute_batch(spoil).unwrap();
    server.kill_and_restart();
    assert_eq!(played(&server, "chess", ""), ("e4 1".into(), 1));
}

#[test]
fn the_import_command_leaves_the_index_whole() {
    let data = TempDir::new().unwrap();
    let file = data.path().join("games.pgn");
    std::fs::write(&file, chess(&["1. e4 *"; 1_000])).unwrap();
    assert!(hoplite(data.path()).arg("import").arg(file).output().unwrap().status.success());
    let query = "SELECT count(*), sum(indexed = revision) FROM position_blocks";
    let database = Connection::open(data.path().join("hoplite.db")).unwrap();
    assert_eq!(database.query_row(query, [], |row| row.try_into()), Ok((4, 4)));
    assert_eq!(played(&Server::on(data, &[]), "chess", ""), ("e4 1000".into(), 1_000));
}
