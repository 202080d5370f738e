//! The "How to play" lessons, checked against the engine, which the app itself never calls.

use app::{CHAPTERS, Chapter, Lesson};
use arbiter::{Effort, EngineMemory, Game, Spelling};
use engine::search::{Limits, Score, Signals};
use engine::theory;

fn start(chapter: &Chapter, lesson: &Lesson) -> Game {
    Game::set_up(chapter.variant, Some(lesson.fen)).unwrap()
}

fn after(game: &Game, notation: &str) -> Game {
    let mut next = game.clone();
    next.make(notation, Spelling::Any).unwrap_or_else(|error| panic!("{}: {error}", game.now().frame().fen));
    assert_eq!(next.notation(game.ply()), notation, "the page compares the notation exactly");
    next
}

#[test]
fn every_branch_of_every_lesson_is_legal_and_ends_on_the_learners_move() {
    for chapter in &CHAPTERS {
        for lesson in chapter.sections.iter().flat_map(|(_, lessons)| lessons.iter()) {
            let plies = lesson.line.split(' ').count();
            assert_eq!(plies % 2, 1, "{}", lesson.title);
            (0..plies).fold(vec![start(chapter, lesson)], |games, ply| {
                games.iter().flat_map(|game| lesson.answers(ply).map(|text| after(game, text))).collect()
            });
        }
    }
}

#[test]
fn the_engine_agrees_with_every_tactic_and_win() {
    let sections = [(1, 0), (1, 1), (2, 1)]
        .map(|(chapter, section)| (&CHAPTERS[chapter], CHAPTERS[chapter].sections[section].1));
    assert_eq!(sections.map(|(_, lessons)| lessons.len()), [5, 5, 3]);
    for (chapter, lessons) in sections {
        for lesson in lessons {
            let best = start(chapter, lesson)
                .choose(Effort::plain(Limits::depth(8)), &mut EngineMemory::default(), &Signals::default())
                .unwrap()
                .notation;
            assert!(
                lesson.answers(0).any(|answer| answer == best),
                "{}: the engine plays {best}",
                lesson.title
            );
        }
    }
}

#[test]
fn the_theory_agrees_with_every_lesson_on_the_opening() {
    for lesson in CHAPTERS[1].sections[2].1 {
        let position = start(&CHAPTERS[1], lesson).chess().unwrap().position().clone();
        let judged = theory::moves(&position);
        for answer in lesson.answers(0) {
            let own = judged.iter().find(|own| position.san(own.mv).unwrap() == answer).expect(answer);
            assert!(
                matches!((judged[0].score, own.score), (Score::Centipawns(best), Score::Centipawns(own)) if best - own <= 35),
                "{}: {answer}",
                lesson.title
            );
        }
    }
}
