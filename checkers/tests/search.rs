//! Tests of the search and the levels. Every search here is limited by nodes or depth, so it repeats exactly.

use checkers::search::{Report, Request, Searcher};
use checkers::{Game, Outcome, Position};
use engine::Color;
use engine::search::{Level, Limits, Score, Signals};

fn game(fen: &str) -> Game {
    Game::new(Position::from_fen(fen).unwrap())
}

fn search(fen: &str, depth: u32) -> Report {
    Searcher::new(0).search(&Request::new(&game(fen), Limits::depth(depth)), &Signals::default(), |_| {})
}

/// Plays a game to its end between two levels.
fn finish(mut game: Game, [white, black]: [i64; 2], seed: u64) -> Outcome {
    let mut searcher = Searcher::new(1);
    loop {
        if let Some(outcome) = game.outcome() {
            return outcome;
        }
        let level =
            Level::try_from(if game.position().turn() == Color::White { white } else { black }).unwrap();
        let seed = seed * 1_000 + game.moves().len() as u64;
        game.play(searcher.play(level, seed, &game, Limits::nodes(60_000), &Signals::default()).unwrap())
            .unwrap();
    }
}

#[test]
fn the_search_gives_one_man_to_take_two() {
    assert_eq!(search("W:W19,23,26,27:B4,10,11,12", 2).line[0].to_string(), "19-15");
}

#[test]
fn a_capture_at_the_horizon_is_resolved() {
    assert_eq!(search("W:W23:B15,12", 1).score, Score::Mate(-1), "either step loses the last man");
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
        let mv = Searcher::new(0).play(
            greedy,
            seed,
            &game("W:W22,28:B1,11,18,24"),
            Limits::default(),
            &Signals::default(),
        );
        assert_eq!(mv.unwrap().to_string(), "22x15x8");
    }
}

#[test]
fn every_level_has_a_move_even_when_stopped_and_none_when_the_game_is_lost() {
    let stopped = Signals::default();
    stopped.stop();
    for level in Level::all() {
        let play = |game: &Game| Searcher::new(0).play(level, 0, game, Limits::default(), &stopped);
        assert!(Position::START.legal_moves().contains(&play(&Game::new(Position::START)).unwrap()));
        assert_eq!(play(&game("B:W8,11:B4")), None);
    }
}

#[test]
fn a_depth_that_is_cut_short_keeps_the_better_move_that_it_has_found() {
    let mut game = Game::new(Position::START);
    let mut rng = fastrand::Rng::with_seed(1);
    let mut kept = 0;
    while let Some(mv) = rng.choice(game.position().legal_moves()).filter(|_| game.moves().len() < 30) {
        for nodes in (100..3_000).step_by(200) {
            let request = Request::new(&game, Limits::nodes(nodes));
            let mut finished = None;
            let end =
                Searcher::new(0).search(&request, &Signals::default(), |own| finished = Some(own.line[0]));
            kept += usize::from(finished != Some(end.line[0]));
        }
        game.play(mv).unwrap();
    }
    assert!(kept > 0);
}

#[test]
fn several_lines_come_best_first_and_only_from_the_moves_asked_for() {
    let game = game("W:W19,23,26,27:B4,10,11,12");
    let only = ["19-16", "19-15", "26-22"].map(|text| game.position().parse_move(text).unwrap());
    let request = Request { only: &only, lines: 5, ..Request::new(&game, Limits::depth(6)) };
    let mut last = Vec::new();
    Searcher::new(0).search(&request, &Signals::default(), |report| {
        last.truncate(report.rank - 1);
        last.push(report.line[0]);
    });
    assert!(last.len() == 3 && last[0] == only[1] && only.iter().all(|mv| last.contains(mv)), "{last:?}");
}
