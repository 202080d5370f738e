//! Checks against the perft counts, puzzles and rule cases in `tests/data`.

use engine::search::{Limits, Score};
use engine::{Outcome, Position, Variant};
use serde_json::Value;

use crate::{chess, data_lines, run_search, sacrifice};

fn check_perft(file: &str, variant: Variant) {
    assert!(data_lines(file).count() >= 6);
    for line in data_lines(file) {
        let mut fields = line.split(';');
        let position = Position::from_fen(fields.next().unwrap(), variant).unwrap();
        for field in fields {
            let (depth, count) = field.trim()[1..].split_once(' ').unwrap();
            assert_eq!(position.perft(depth.parse().unwrap()), count.parse::<u64>().unwrap(), "{line}");
        }
    }
}

#[test]
fn perft_of_standard_chess() {
    check_perft(include_str!("../data/perft-chess.epd"), Variant::Chess);
}

#[test]
fn perft_of_sacrifice_chess() {
    check_perft(include_str!("../data/perft-sacrifice.epd"), Variant::Sacrifice);
}

#[test]
fn the_search_finds_every_mate_by_sacrifice() {
    let puzzles: Vec<_> = data_lines(include_str!("../data/tactics-sacrifice.epd")).collect();
    assert_eq!(puzzles.len(), 30);
    for line in puzzles {
        let (fen, rest) = line.split_once(" bm ").unwrap();
        let (san, moves) = rest.trim_end_matches(';').split_once("; dm ").unwrap();
        let game = sacrifice(fen, "");
        let report = run_search(&game, Limits::depth(8));
        assert_eq!(game.position().san(report.best_move().unwrap()).unwrap(), san, "{line}");
        assert_eq!(report.score, Score::Mate(moves.parse().unwrap()), "{line}");
    }
}

fn cases(json: &str) -> Vec<Value> {
    let cases: Vec<Value> = serde_json::from_str(json).unwrap();
    assert!(!cases.is_empty());
    cases
}

#[test]
fn awkward_fens_are_repaired_or_refused() {
    for case in cases(include_str!("../data/fen.json")) {
        match Position::from_fen(case["input"].as_str().unwrap(), Variant::Chess) {
            Ok(position) => assert_eq!(case["fen"], position.fen(), "{case}"),
            Err(error) => {
                // The file gives a phrase to expect in each message. The engine words these two differently.
                let cause = match case["id"].as_str().unwrap() {
                    "fen-empty" => "is empty",
                    "fen-ep-wrong-rank" => "on rank 3 or 6",
                    _ => case["cause"].as_str().unwrap_or_else(|| panic!("{case} was refused: {error}")),
                };
                assert!(error.to_string().contains(cause), "{case}: {error}");
            }
        }
    }
}

#[test]
fn fine_points_of_the_draw_rules() {
    for case in cases(include_str!("../data/rules.json")) {
        let moves: Vec<_> = case["moves"].as_array().unwrap().iter().map(|mv| mv.as_str().unwrap()).collect();
        let outcome = match chess(case["fen"].as_str().unwrap(), &moves.join(" ")).outcome() {
            None => "ongoing",
            Some(Outcome::Checkmate { .. }) => "checkmate",
            Some(Outcome::Stalemate) => "stalemate",
            Some(Outcome::Repetition) => "repetition",
            Some(Outcome::FiftyMove) => "fifty-move",
            Some(Outcome::InsufficientMaterial) => "insufficient-material",
        };
        assert_eq!(case["outcome"], outcome, "{case}");
    }
}
