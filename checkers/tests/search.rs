//! The engine and its levels. Every search here is limited by nodes or depth, and so repeats exactly.

use checkers::{Game, Outcome, Position, search};
use engine::Color;
use engine::search::{Level, Limits, Signals};

fn game(fen: &str) -> Game {
    Game::new(Position::from_fen(fen).unwrap())
}

fn finish(mut game: Game, [white, black]: [i64; 2], seed: u64) -> Outcome {
    loop {
        if let Some(outcome) = game.outcome() {
            return outcome;
        }
        let level =
            Level::try_from(if game.position().turn() == Color::White { white } else { black }).unwrap();
        let seed = seed * 1_000 + game.moves().len() as u64;
        game.play(search::play(level, seed, &game, Limits::nodes(60_000), &Signals::default()).unwrap())
            .unwrap();
    }
}

#[test]
fn it_gives_one_man_to_take_two() {
    let report = search::best(&game("W:W19,23,26,27:B4,10,11,12"), Limits::depth(2), &Signals::default());
    assert_eq!(report.unwrap().mv.to_string(), "19-15");
}

#[test]
fn a_capture_at_the_horizon_is_resolved() {
    let report = search::best(&game("W:W23:B15,12"), Limits::depth(1), &Signals::default()).unwrap();
    assert!(report.score < -20_000, "either step loses the last man, but the score is {}", report.score);
}

#[test]
fn two_kings_catch_one_in_the_double_corner_against_the_best_defence() {
    for (fen, level) in [("W:WK29,K30:BK1", 10), ("B:WK4,K12:BK32", 10), ("W:WK29,K30:BK1", 2)] {
        assert_eq!(finish(game(fen), [level, 10], 1), Outcome::Win(Color::White), "{fen} at level {level}");
    }
}

#[test]
fn the_top_level_beats_the_greedy_one_with_either_colour() {
    assert_eq!(finish(Game::new(Position::START), [10, 1], 1), Outcome::Win(Color::White));
    assert_eq!(finish(Game::new(Position::START), [1, 10], 2), Outcome::Win(Color::Black));
}

#[test]
fn the_greedy_level_takes_the_longer_jump() {
    for seed in 0..10 {
        let greedy = Level::try_from(1).unwrap();
        let mv =
            search::play(greedy, seed, &game("W:W22,28:B1,11,18,24"), Limits::default(), &Signals::default());
        assert_eq!(mv.unwrap().to_string(), "22x15x8");
    }
}

#[test]
fn every_level_has_a_move_even_when_stopped_and_none_when_the_game_is_lost() {
    let stopped = Signals::default();
    stopped.stop();
    for level in Level::all() {
        let play = |game: &Game| search::play(level, 0, game, Limits::default(), &stopped);
        assert!(Position::START.legal_moves().contains(&play(&Game::new(Position::START)).unwrap()));
        assert_eq!(play(&game("B:W8,11:B4")), None);
    }
}
