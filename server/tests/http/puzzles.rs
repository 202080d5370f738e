use serde_json::{Value, json};

use crate::client::Client;
use crate::each;
use crate::review::{finished_game, report};
use crate::server::Server;

/// A puzzle's moves in SAN, from the file that the server was built with.
pub fn solution(puzzle: &Value) -> Vec<&'static str> {
    let line = concat!(
        include_str!("../../../backend/data/puzzles.epd"),
        include_str!("../../../backend/data/puzzles-chess.epd"),
        include_str!("../../../backend/data/puzzles-retired.epd")
    )
    .lines()
    .find(|line| line.contains(&format!("id {}", puzzle["id"])));
    line.unwrap().split_once("; pv ").unwrap().1.split(';').next().unwrap().split(' ').collect()
}

pub fn solve(solver: &Client, puzzle: &Value) -> Value {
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
    let id = &puzzle["id"];
    let moves = solution(&puzzle);
    let wrong =
        each(&puzzle["position"]["legal"], "notation").into_iter().find(|&notation| notation != moves[0]);
    let refuted = solvers[1].call("puzzle_move", json!({"id": id, "moves": [wrong]}));
    assert_eq!((&refuted["stage"], each(&refuted["refutation"], "notation").len()), (&json!("wrong"), 2));
    assert_eq!(puzzle["lead_in"]["played"]["after"]["fen"], puzzle["position"]["fen"]);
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

#[test]
fn released_puzzles_open_play_to_their_end_and_accept_an_equally_good_move() {
    let server = Server::start();
    let solved = solve(&server, &server.call("puzzle", json!({"id": "0340c44e"})));
    assert_eq!(
        (&solved["stage"], &solved["position"]["history"][2]["kind"]),
        (&json!("solved"), &json!("capture"))
    );
    let other = server.call("puzzle_move", json!({"id": "33df901f", "moves": ["Rb6"]}));
    assert_eq!([&other["stage"], &other["comment"]], ["solved", "That is good too. The engine plays Rg7."]);
}

#[test]
fn the_daily_puzzle_is_everyones_and_a_first_attempt_moves_the_rating() {
    let server = Server::with(&["--share"]);
    let solver = server.browser();
    let other = server.browser();
    let daily = solver.call("puzzle", json!({"set": "daily"}));
    assert_eq!(daily["id"], other.call("puzzle", json!({"set": "daily"}))["id"]);
    let training = solve(&solver, &daily)["training"].clone();
    assert!(
        training["rating"].as_u64() > daily["training"]["rating"].as_u64()
            && training["is_daily_done"] == true
    );
    assert_eq!(each(&training["history"], "id"), [&daily["id"]]);
    assert_eq!(solve(&solver, &daily)["training"], training);
    assert_eq!(other.call("training", json!({})), daily["training"]);
}

#[test]
fn a_failed_puzzle_comes_back_at_growing_intervals_until_it_is_learned() {
    let server = Server::start();
    let database = rusqlite::Connection::open(server.data.path().join("hoplite.db")).unwrap();
    server.assert_refuses("puzzle", json!({"set": "mistakes"}), 404, "No mistake is due");
    let puzzle = server.call("puzzle", json!({}));
    server.call("puzzle_hint", json!({"id": puzzle["id"]}));
    assert_eq!(solve(&server, &puzzle)["training"]["due"], 1);
    let days_until_due = || {
        assert_eq!(server.call("puzzle", json!({"set": "mistakes"}))["id"], puzzle["id"]);
        for _ in 0..2 {
            assert_eq!(solve(&server, &puzzle)["training"]["due"], 0);
        }
        let days =
            database.query_row("SELECT (due_at - unixepoch()) / 86400 + 1 FROM repetitions", [], |row| {
                row.get::<_, Option<u32>>(0)
            });
        database.execute("UPDATE repetitions SET due_at = 0 WHERE due_at NOT NULL", []).unwrap();
        days.unwrap()
    };
    assert_eq!([(); 6].map(|()| days_until_due()), [Some(1), Some(3), Some(7), Some(21), Some(60), None]);
}

#[test]
fn a_blunder_in_ones_own_reviewed_game_becomes_a_puzzle_and_goes_with_the_game() {
    let server = Server::start();
    let id = finished_game(&server, "chess", None, "e2e4 e7e5 g1f3 d8h4 f3h4");
    report(&server, &id);
    let puzzle = server.call("puzzle", json!({"set": "mistakes"}));
    assert_eq!(
        [&puzzle["mistake"][0], &puzzle["mistake"][1]["notation"], &puzzle["lead_in"]["played"]["notation"]],
        [&id, &json!("Qh4"), &json!("Nf3")]
    );
    let stage =
        |mv: &str| server.call("puzzle_move", json!({"id": puzzle["id"], "moves": [mv]}))["stage"].clone();
    assert_eq!(["Qh4", "Qg5", "Nc6", "d6"].map(stage), ["wrong", "wrong", "solved", "solved"]);
    assert_eq!(server.call("training", json!({}))["history"], json!([]));
    server.call("delete", json!({"id": id}));
    server.assert_refuses("puzzle", json!({"id": puzzle["id"]}), 404, "no puzzle");
}

#[test]
fn finished_lessons_are_kept_for_each_visitor() {
    let server = Server::with(&["--share"]);
    let learner = server.browser();
    let other = server.browser();
    for _ in 0..2 {
        learner.call("finish_lesson", json!({"id": "castling"}));
    }
    learner.assert_refuses("finish_lesson", json!({"id": "flying"}), 404, "no lesson");
    assert_eq!(
        [learner, other].map(|visitor| visitor.call("lessons", json!({}))),
        [json!(["castling"]), json!([])]
    );
}

#[test]
fn each_variant_has_its_own_puzzles_at_the_difficulty_that_is_asked_for() {
    let server = Server::start();
    let rating = |difficulty: &str| {
        let puzzle = server.call("puzzle", json!({"variant": "chess", "difficulty": difficulty}));
        assert_eq!(puzzle["position"]["variant"], "chess");
        puzzle["rating"].as_i64().unwrap()
    };
    let [easier, normal, harder, hardest] = ["easier", "normal", "harder", "hardest"].map(rating);
    assert!(easier < normal && normal < harder && harder < hardest && (hardest - 1_700).abs() < 100);

    let begun = server.call("puzzle", json!({"variant": "chess"}));
    server.call("puzzle_hint", json!({"id": begun["id"]}));
    assert!(rating("hardest") > normal + 200, "a half-done puzzle must not stand in for a harder one");

    let sheet = |number: usize| {
        server.call("puzzle_worksheet", json!({"variant": "chess", "theme": "mate", "number": number}))
    };
    let answers = Vec::from_iter(each(&sheet(0)["problems"], "answer").into_iter().map(String::from));
    assert!(answers.len() == 12 && answers.iter().all(|answer| answer.ends_with('#')), "{answers:?}");
    assert_ne!(sheet(0), sheet(1));
}

#[test]
fn a_streak_climbs_until_the_first_miss_and_keeps_the_best() {
    let mut server = Server::start();
    let next = |server: &Server| server.call("puzzle", json!({"variant": "chess", "set": "streak"}));
    let mut ratings = Vec::new();
    for _ in 0..8 {
        let puzzle = next(&server);
        assert_eq!(next(&server)["id"], puzzle["id"], "asking again must not skip a puzzle");
        ratings.push(puzzle["rating"].as_u64().unwrap());
        solve(&server, &puzzle);
    }
    assert!(ratings.is_sorted() && ratings[0] + 200 < ratings[7], "{ratings:?}");
    let last = next(&server);
    server.call("puzzle_hint", json!({"id": last["id"]}));
    assert_eq!(
        solve(&server, &last)["training"]["streak_run"],
        json!({"length": 8, "is_over": true, "best": 8})
    );
    server.kill_and_restart();
    let training = &next(&server)["training"];
    assert_eq!(training["streak_run"], json!({"length": 0, "is_over": false, "best": 8}));
    assert_eq!([&training["rating"], &training["all"]["solved"]], [1_100, 8], "a streak is not rated");
}
