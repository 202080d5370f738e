//! The "How to play" lessons, checked against the engine, which the app itself never calls.

use app::{CHAPTERS, Chapter, Lesson};
use engine::search::{Limits, Request, Searcher, Signals};
use engine::{Game, Position};

fn lessons(chapter: &Chapter) -> impl Iterator<Item = &Lesson> {
    chapter.sections.iter().flat_map(|(_, lessons)| lessons.iter())
}

fn start(lesson: &Lesson) -> Game {
    Game::new(Position::from_fen(lesson.fen, Lesson::VARIANT).unwrap())
}

fn after(game: &Game, san: &str) -> Game {
    let mv = game
        .position()
        .parse_san(san)
        .unwrap_or_else(|error| panic!("{san} in {:?}: {error}", game.position()));
    assert_eq!(game.position().san(mv).unwrap(), san, "the page compares the notation exactly");
    let mut game = game.clone();
    game.play(mv).unwrap();
    game
}

#[test]
fn every_branch_of_every_lesson_is_legal_and_ends_on_the_learners_move() {
    for lesson in CHAPTERS.iter().flat_map(lessons) {
        let plies = lesson.line.split(' ').count();
        assert_eq!(plies % 2, 1, "{}", lesson.title);
        (0..plies).fold(vec![start(lesson)], |games, ply| {
            games.iter().flat_map(|game| lesson.answers(ply).map(|san| after(game, san))).collect()
        });
    }
}

#[test]
fn the_engine_agrees_with_every_tactic_and_mate() {
    let exercises: Vec<_> =
        CHAPTERS[1].sections[..2].iter().flat_map(|(_, lessons)| lessons.iter()).collect();
    assert_eq!(exercises.len(), 10);
    for lesson in exercises {
        let game = start(lesson);
        let report =
            Searcher::new(4).search(&Request::new(&game, Limits::depth(8)), &Signals::default(), |_| {});
        let best = game.position().san(report.best_move().unwrap()).unwrap();
        assert!(lesson.answers(0).any(|answer| answer == best), "{}: the engine plays {best}", lesson.title);
    }
}
