//! The built-in theory, and how the levels use it.

use std::collections::HashSet;

use engine::search::{Level, Limits, Request, Score, book_move};
use engine::{Game, Position, Variant, theory};

use crate::{START, chess, sacrifice};

fn centipawns(score: Score) -> i32 {
    match score {
        Score::Centipawns(centipawns) => centipawns,
        Score::Mate(moves) => 30_000 * moves.signum() - moves,
    }
}

fn after_best(position: &Position, count: usize) -> Vec<Position> {
    theory::moves(position).iter().take(count).map(|judged| position.play(judged.mv).unwrap()).collect()
}

#[test]
fn the_file_is_small_and_every_position_is_reachable_sorted_and_minimaxed() {
    let file = include_str!("../../theory/sacrifice.txt");
    let mut waiting = vec![Position::start(Variant::Sacrifice)];
    let mut seen = HashSet::new();
    while let Some(position) = waiting.pop() {
        let moves = theory::moves(&position);
        if moves.is_empty() || !seen.insert(position.key()) {
            continue;
        }
        assert!(moves.is_sorted_by_key(|judged| -centipawns(judged.score)), "{}", position.fen());
        for judged in moves {
            let next = position.play(judged.mv).unwrap();
            // A move scores the negative of its best reply, except that a repetition scores 0 and a mate may
            // be one move longer.
            if let Some(reply) = theory::moves(&next).first().filter(|_| judged.score != Score::Centipawns(0))
            {
                assert!((centipawns(judged.score) + centipawns(reply.score)).abs() <= 1, "{}", next.fen());
            }
            waiting.push(next);
        }
    }
    assert_eq!(seen.len(), file.lines().count() - 1);
    assert!(file.len() <= 1_000_000);
}

#[test]
fn lines_that_branch_three_ways_for_three_plies_run_twelve_plies_deep() {
    let mut ends = vec![Position::start(Variant::Sacrifice)];
    for ply in 0..12 {
        ends = ends.iter().flat_map(|position| after_best(position, if ply < 3 { 3 } else { 1 })).collect();
    }
    assert_eq!(ends.len(), 27);
}

#[test]
fn the_usual_moves_of_standard_chess_are_in_the_theory() {
    for (line, replies) in
        [("e4", "e5 c5 e6 c6"), ("d4 d5", "c4 Nf3"), ("gxh2=R", "e5 d5 Nf6"), ("e4 e5 Nf3", "Nc6 d6")]
    {
        let game = sacrifice(START, line);
        let judged = Vec::from_iter(theory::moves(game.position()).iter().map(|judged| judged.mv));
        assert!(
            replies.split(' ').all(|text| judged.contains(&game.position().parse_move(text).unwrap())),
            "{line}"
        );
    }
}

fn from_book(level: Level, seed: u64, game: &Game) -> Option<engine::Move> {
    book_move(level, seed, &Request::new(game, Limits::default()))?.best_move()
}

#[test]
fn the_upper_levels_vary_within_the_good_moves() {
    let mut first_moves = HashSet::new();
    let mut lines = HashSet::new();
    for seed in 0..100 {
        let mut game = sacrifice(START, "");
        while let Some(mv) = from_book(Level::TOP, 100 * seed + game.moves().len() as u64, &game) {
            let judged = theory::moves(game.position());
            let own = judged.iter().find(|judged| judged.mv == mv).unwrap();
            assert!(centipawns(judged[0].score) - centipawns(own.score) <= 35);
            game.play(mv).unwrap();
        }
        first_moves.insert(game.moves()[0].to_string());
        lines.insert(game.position().key());
    }
    assert!(first_moves.len() >= 2 && lines.len() >= 20, "{first_moves:?}, {} lines", lines.len());
}

#[test]
fn there_is_no_book_move_for_a_lower_level_a_repetition_or_a_request_that_rules_it_out() {
    let start = sacrifice(START, "");
    let has_book = Level::all().filter(|&level| from_book(level, 0, &start).is_some());
    assert_eq!(Vec::from_iter(has_book.map(Level::number)), [8, 9, 10]);
    assert_eq!(from_book(Level::TOP, 0, &chess(START, "")), None);
    assert_eq!(from_book(Level::TOP, 0, &sacrifice(START, "Nf3 Nf6 Ng1 Ng8")), None);

    let mut request = Request::new(&start, Limits::default());
    let only = [start.position().parse_move("e4").unwrap()];
    request.only = &only;
    assert_eq!(book_move(Level::TOP, 0, &request), None);
}
