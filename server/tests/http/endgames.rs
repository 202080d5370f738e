//! The endgame tables of chess, in analysis, hints and reviews.

use std::fs;

use serde_json::{Value, json};

use crate::review::{finished_game, report};
use crate::server::Server;

const WON: &str = "8/8/3k4/8/8/2PK4/8/8 w";

fn table_count(server: &Server) -> usize {
    fs::read_dir(server.data.path().join("endgames")).map_or(0, Iterator::count)
}

/// Analyses a position until its best line has a proof.
fn proven_line(server: &Server, fen: &str) -> Value {
    let mut socket = server.listen(json!({"analyse": {"variant": "sacrifice", "fen": fen}, "lines": 3}));
    socket.until("analysis", |analysis| analysis["lines"][0]["proof"].is_string())["lines"][0].clone()
}

#[test]
fn analysis_builds_only_the_tables_that_it_needs_and_is_then_exact() {
    let server = Server::start();
    server.call("hint", json!({"variant": "chess"}));
    assert_eq!(table_count(&server), 0);

    let lost = proven_line(&server, "8/8/8/8/8/2K5/7R/1k6 b");
    assert_eq!((&lost["proof"], &lost["chances"]), (&json!("loss"), &json!(100.0)));
    assert!(lost["evaluation"]["mate"].as_i64() > Some(0), "{lost}");
    assert_eq!(table_count(&server), 1);

    let drawn = proven_line(&server, "8/8/8/4k3/8/4K3/4P3/8 w");
    assert_eq!((&drawn["proof"], &drawn["chances"]), (&json!("draw"), &json!(50.0)));
}

#[test]
fn a_hint_and_a_review_wait_for_the_tables() {
    let server = Server::start();
    let hint = server.call("hint", json!({"variant": "chess", "fen": WON}));
    assert_eq!(hint["code"], proven_line(&server, WON)["codes"][0]);

    let server = Server::start();
    let [first, later] = [(); 2].map(|()| finished_game(&server, "chess", Some(WON), "d3c2 d6c5"));
    let while_building = report(&server, &first);
    assert!(while_building.to_string().contains("blunder"), "{while_building}");
    assert_eq!(while_building["is_outdated"], false);
    assert_eq!(while_building, report(&server, &later));
}

#[test]
fn a_review_marks_a_move_in_an_ending_only_if_it_changes_the_result() {
    let server = Server::start();
    let drawn = finished_game(&server, "chess", Some("8/8/8/4k3/8/4K3/4P3/8 w"), "e3d3 e5d5");
    assert_eq!(report(&server, &drawn)["faults"], json!([]));
    let spoiled = report(&server, &finished_game(&server, "chess", Some(WON), "d3c2 d6c5"));
    let reason = spoiled["faults"][0]["reason"].as_str().unwrap();
    assert!(
        reason.starts_with("This throws away the win") && reason.contains("The way to win was"),
        "{reason}"
    );
}
