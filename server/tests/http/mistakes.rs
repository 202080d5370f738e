//! "My mistakes", and the reviews that it and the progress page draw on.

use serde_json::{Value, json};

use crate::puzzles::{solution, solve};
use crate::review::{finished_game, report};
use crate::server::{Server, run_sql};

const QUEEN_BLUNDER: &str = "e2e4 e7e5 d1h5 b8c6 h5f7";

fn training(server: &Server) -> Value {
    server.call("training", json!({}))
}

#[test]
fn a_mistake_lasts_as_long_as_any_game_that_has_it() {
    let server = Server::start();
    let games = [(); 2].map(|()| finished_game(&server, "chess", None, QUEEN_BLUNDER));
    for id in &games {
        report(&server, id);
    }
    let due = training(&server)["due"].clone();
    assert_ne!(due, 0);
    server.call("delete", json!({"id": games[0]}));
    assert_eq!(training(&server)["due"], due);
    assert_eq!(server.call("puzzle", json!({"set": "mistakes"}))["mistake"][0], games[1]);
    server.call("delete", json!({"id": games[1]}));
    assert_eq!(training(&server)["due"], 0);
}

#[test]
fn a_verdict_that_a_new_review_withdraws_is_no_longer_due() {
    let server = Server::start();
    let id = finished_game(&server, "chess", None, QUEEN_BLUNDER);
    report(&server, &id);
    let due = training(&server)["due"].as_u64().unwrap();
    run_sql(
        server.data.path(),
        "UPDATE reviews SET verdicts = json_set(verdicts, '$.method.engine', 'An earlier Hoplite');
         INSERT INTO faults SELECT player, 'chess-1', game, fault FROM faults LIMIT 1;
         INSERT INTO repetitions (player, puzzle) SELECT player, puzzle FROM faults WHERE puzzle = 'chess-1';",
    );
    assert_eq!(training(&server)["due"], due + 1);
    server.call("review", json!({"id": id, "redo": true}));
    assert_eq!(report(&server, &id)["is_outdated"], false);
    assert_eq!(training(&server)["due"], due);
}

#[test]
fn only_a_try_with_no_slip_counts_as_a_solution() {
    let server = Server::start();
    let puzzle = server.call("puzzle", json!({}));
    let counts = || {
        let training = training(&server);
        json!([training["all"]["solved"], training["due"], training["waiting"]])
    };
    server.call("puzzle_hint", json!({"id": puzzle["id"]}));
    solve(&server, &puzzle);
    server.call("puzzle_move", json!({"id": puzzle["id"], "moves": solution(&puzzle)}));
    assert_eq!(counts(), json!([0, 1, 0]));

    // This try is left after its hint, and the next is clean.
    server.call("puzzle", json!({"set": "mistakes"}));
    server.call("puzzle_hint", json!({"id": puzzle["id"]}));
    solve(&server, &server.call("puzzle", json!({"set": "mistakes"})));
    assert_eq!(counts(), json!([1, 0, 1]));
}

#[test]
fn progress_keeps_a_reviewed_game_however_many_are_imported_later() {
    let server = Server::start();
    server.call("save_profile", json!({"name": "Olive"}));
    let game = |date: &str, round: usize| {
        format!("[White \"Olive\"]\n[Date \"{date}\"]\n[Round \"{round}\"]\n\n1. e4 e5 1-0\n\n")
    };
    report(&server, &server.import(&game("2001.01.01", 0))["first"]);
    server.import(&String::from_iter((1..=501).map(|round| game("2002.01.01", round))));
    assert_eq!(
        server.call("progress", json!({"variant": "chess"}))["accuracies"].as_array().unwrap().len(),
        1
    );
}

#[test]
fn a_review_waits_for_the_endgame_tables() {
    let server = Server::with(&["--endgame-tables", "4"]);
    let [first, later] =
        [(); 2].map(|()| finished_game(&server, "checkers", Some("W:WK14,K23:BK1,K5"), "23-18 1-6 18-15"));
    let while_building = report(&server, &first);
    assert_eq!(while_building["is_outdated"], false);
    assert!(server.data.path().join("endgames/4-pieces.bin").exists());
    assert_eq!(while_building, report(&server, &later));
}
