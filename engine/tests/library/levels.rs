//! How the levels choose their moves.

use std::collections::HashSet;

use engine::search::{Level, Limits, Request, Searcher, Signals};
use engine::{Color, Game, Move, Outcome};

use crate::{START, chess, sacrifice};

fn level(number: i64) -> Level {
    number.try_into().unwrap()
}

fn searching_levels() -> impl Iterator<Item = Level> {
    Level::all().skip(2)
}

fn choose(level: Level, seed: u64, game: &Game) -> Move {
    let request = Request::new(game, Limits::nodes(60_000));
    Searcher::new(1).play(level, seed, &request, &Signals::default(), |_| {}).best_move().unwrap()
}

fn choices(level: Level, game: &Game, seeds: u64) -> HashSet<String> {
    (0..seeds).map(|seed| game.position().san(choose(level, seed, game)).unwrap()).collect()
}

#[test]
fn level_zero_plays_every_legal_move() {
    assert_eq!(choices(level(0), &chess(START, ""), 200).len(), 20);
}

#[test]
fn level_one_counts_material_and_breaks_ties_at_random() {
    assert_eq!(choices(level(1), &chess("4k3/8/4p3/3r4/8/8/8/3QK3 w", ""), 10), ["Qxd5".into()].into());
    let openings = choices(level(1), &sacrifice(START, ""), 200);
    assert!(openings.len() == 14 && openings.iter().all(|san| san.ends_with("=R")), "{openings:?}");
}

#[test]
fn level_one_scores_a_draw_as_zero() {
    // Winning the knight would be stalemate.
    assert!(!choices(level(1), &chess("k7/8/1n6/8/8/8/8/1Q5K w", ""), 30).contains("Qxb6"));
    // White is a rook down, so a draw by the fifty-move rule is better than winning a pawn.
    assert!(!choices(level(1), &chess("k6r/8/8/8/8/8/1p6/1K6 w - - 99 90", ""), 30).contains("Kxb2"));
}

#[test]
fn every_level_but_zero_takes_a_mate_before_a_queen() {
    for level in Level::all().skip(1) {
        assert_eq!(choices(level, &chess("6k1/5ppp/8/8/8/5N2/K7/1R4q1 w", ""), 5), ["Rb8#".into()].into());
    }
}

#[test]
fn no_searching_level_misses_a_plain_recapture() {
    let game = chess(START, "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6");
    for level in searching_levels() {
        assert!(choices(level, &game, 8).iter().all(|san| san.ends_with("xc6")), "{level:?}");
    }
}

#[test]
fn every_level_varies_its_first_move() {
    for game in [chess(START, ""), sacrifice(START, "")] {
        for level in Level::all() {
            assert!(choices(level, &game, 12).len() > 1, "{level:?}");
        }
    }
}

#[test]
fn every_searching_level_mates_with_king_and_rook() {
    for level in searching_levels() {
        for fen in ["8/8/8/4k3/8/8/8/R3K3 w", "7K/8/8/8/3k4/8/8/7R w"] {
            let mut game = sacrifice(fen, "");
            while game.outcome().is_none() {
                let player = if game.position().turn() == Color::White { level } else { Level::TOP };
                game.play(choose(player, u64::from(level.number()), &game)).unwrap();
            }
            assert_eq!(game.outcome(), Some(Outcome::Checkmate { winner: Color::White }), "{level:?}");
        }
    }
}

#[test]
fn an_unknown_level_names_the_range() {
    assert_eq!(
        Level::try_from(11).unwrap_err().to_string(),
        "there is no level 11: the levels run from 0 to 10"
    );
}
