use serde_json::{Value, json};

use crate::client::Client;
use crate::each;
use crate::server::Server;

/// A puzzle's moves in SAN, from the file that the server was built with.
fn solution(puzzle: &Value) -> Vec<&'static str> {
    let line = include_str!("../../data/puzzles.epd")
        .lines()
        .find(|line| line.contains(&format!("id {}", puzzle["id"])));
    line.unwrap().split_once("; pv ").unwrap().1.split(';').next().unwrap().split(' ').collect()
}

fn solve(solver: &Client, puzzle: &Value) -> Value {
    let moves = solution(puzzle);
    let answers = (1..=moves.len())
        .step_by(2)
        .map(|count| solver.call("puzzle_move", json!({"id": puzzle["id"], "moves": moves[..count]})));
    answers.last().unwrap()
}

#[test]
fn a_puzzle_keeps_its_answer_until_it_is_solved_and_progress_survives_a_restart() {
    let mut server = Server::start();
    let puzzle = server.call("puzzle", json!({"theme": "bishop"}));
    assert_eq!((&puzzle["themes"], &puzzle["position"]["history"]), (&json!([]), &json!([])));
    let solved = solve(&server, &puzzle);
    assert_eq!(solved["stage"], "solved");
    assert!(solved["themes"].as_array().unwrap().contains(&json!("bishop")));

    server.kill_and_restart();
    let next = server.call("puzzle", json!({"theme": "bishop"}));
    assert_ne!(next["id"], puzzle["id"]);
    assert_eq!((&next["training"]["all"]["solved"], &next["training"]["streak"]), (&json!(1), &json!(1)));
}

#[test]
fn a_wrong_move_or_any_help_ends_the_streak_of_that_solver_alone() {
    let server = Server::with(&["--share"]);
    let solvers = [(); 4].map(|()| server.browser());
    let puzzle = solvers[0].call("puzzle", json!({"theme": "material"}));
    let (id, moves) = (&puzzle["id"], solution(&puzzle));
    let wrong =
        each(&puzzle["position"]["legal"], "notation").into_iter().find(|&notation| notation != moves[0]);
    assert_eq!(solvers[1].call("puzzle_move", json!({"id": id, "moves": [wrong]}))["stage"], "wrong");
    solvers[1].assert_refuses(
        "puzzle_move",
        json!({"id": id, "moves": [wrong, "a1a2", "a2a3"]}),
        409,
        "the puzzle's own",
    );
    let revealed = solvers[2].call("puzzle_solution", json!({"id": id}));
    assert_eq!(each(&revealed["position"]["history"], "notation"), moves);
    let whole: Vec<_> =
        moves.iter().map(|&mv| json!(mv)).chain(revealed["sequel"].as_array().unwrap().clone()).collect();
    let played = server
        .call("inspect", json!({"variant": "sacrifice", "fen": puzzle["position"]["fen"], "moves": whole}));
    assert!(played["ply"].as_u64() > revealed["position"]["ply"].as_u64());
    assert_eq!(solvers[3].call("puzzle_hint", json!({"id": id})), revealed["position"]["history"][0]["from"]);
    assert_eq!(
        solvers.each_ref().map(|solver| solve(solver, &puzzle)["training"]["streak"].clone()),
        [1, 0, 0, 0]
    );
    server.assert_refuses("puzzle_hint", json!({"id": id, "moves": moves}), 409, "the puzzle's own");
    server.assert_refuses("puzzle", json!({"id": "none"}), 404, "no puzzle");
}
