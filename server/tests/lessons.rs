//! The "Learn" lessons, checked against the engine, which the app itself never calls.

use std::collections::{BTreeSet, HashSet};

use app::{CHAPTERS, Lesson, Step};
use arbiter::{Game, Spelling};
use coach::Judge;
use engine::search::Signals;
use engine::{Color, Square};
use model::{Change, Move, MoveKind, Outcome, Role};

fn after(game: &Game, mv: &Move) -> Game {
    let mut next = game.clone();
    next.make(&mv.code, Spelling::Code).unwrap();
    next
}

fn answers(game: &Game, step: &Step) -> Vec<Move> {
    game.now().legal().into_iter().filter(|mv| step.answer(&mv.notation).is_some()).collect()
}

/// Visits each step of each lesson, in every position in which a learner can meet it.
fn each_step(mut visit: impl FnMut(&Lesson, usize, &Game)) {
    for (variant, lesson) in
        CHAPTERS.iter().flat_map(|chapter| chapter.lessons().map(|lesson| (chapter.variant, lesson)))
    {
        let mut games = vec![Game::set_up(variant, Some(lesson.fen)).unwrap()];
        for (index, step) in lesson.steps.iter().enumerate() {
            for game in &games {
                visit(lesson, index, game);
            }
            if index + 1 == lesson.steps.len() {
                break;
            }
            let played =
                games.iter().flat_map(|game| answers(game, step).into_iter().map(|mv| after(game, &mv)));
            let reply = |game: Game| {
                let legal = game.now().legal();
                let reply = legal
                    .iter()
                    .filter_map(|mv| Some((step.reply(&mv.notation)?, mv)))
                    .min_by_key(|(place, _)| *place);
                after(&game, reply.expect(lesson.id).1)
            };
            games = played.map(reply).collect();
        }
    }
}

#[test]
fn each_lesson_has_its_own_id_and_each_step_its_own_words() {
    let lessons = Vec::from_iter(CHAPTERS.iter().flat_map(|chapter| chapter.lessons()));
    assert_eq!(HashSet::<&str>::from_iter(lessons.iter().map(|lesson| lesson.id)).len(), lessons.len());
    for Lesson { id, steps, .. } in lessons {
        assert_eq!(
            HashSet::<&str>::from_iter(steps.iter().flat_map(|step| [step.task, step.nudge])).len(),
            2 * steps.len(),
            "{id}"
        );
        assert!(
            steps.iter().rev().enumerate().all(|(index, step)| step.replies.is_empty() == (index == 0)),
            "{id}"
        );
    }
}

fn is_no_fault(game: &Game, mv: &Move) -> bool {
    let budget = coach::NodeBudget { shallow_nodes: 10_000, deep_nodes: 40_000 };
    Judge::new(budget)
        .verdict(game, game.parse_move(&mv.code, arbiter::Spelling::Code).unwrap(), &Signals::default())
        .severity()
        .is_none()
}

/// Whether a move does what a step asks. This is worked out independently of the lesson's list of answers.
fn meets_aim(lesson: &Lesson, step: usize, game: &Game, mv: &Move) -> bool {
    let next = after(game, mv);
    let made = mv.becomes.map(|piece| piece.role);
    let is_sacrifice = mv.kind == MoveKind::Sacrifice;
    let role = mv.piece.role;
    let taken = Vec::from_iter(mv.changes.iter().filter_map(|change| match change {
        Change::Remove(at) if at.piece.color != mv.piece.color => Some(at.piece.role),
        _ => None,
    }));
    let pairs = |color: Color| match &next {
        Game::Chess(next) => next.position().pawn_pairs(color),
        Game::Checkers(_) => panic!("checkers has no pawns"),
    };
    let is_mate_in_one =
        |game: &Game| game.now().legal().iter().any(|mv| after(game, mv).result().0 == Outcome::Checkmate);
    match (lesson.id, step) {
        _ if lesson.steps[step].task.starts_with("Give checkmate")
            || lesson.steps[step].task == "Mate in one." =>
        {
            next.result().0 == Outcome::Checkmate
        }
        _ if lesson.steps[step].task.starts_with("Mate in two") => {
            mv.after.check.is_some()
                && next.now().legal().iter().all(|reply| is_mate_in_one(&after(&next, reply)))
        }
        ("two-pawns-make-a-rook", _) | ("make-a-pair", 1) => is_sacrifice && made == Some(Role::Rook),
        ("not-with-a-pinned-pawn", _) | ("never-out-of-check", 1) => is_sacrifice,
        ("never-out-of-check", 0) | ("checkers-you-must-capture" | "checkers-multiple-jump", _) => true,
        ("king" | "queen" | "rook" | "bishop" | "knight", _) => {
            taken.iter().any(|role| lesson.steps[step].task.contains(role.name()))
        }
        ("pawn", 0) => mv.to.rank() - mv.from.rank() == 2,
        ("en-passant", 0) => role == Role::Pawn,
        ("castling" | "castle-early", _) => mv.kind == MoveKind::Castle,
        ("promotion", _) => made == Some(Role::Queen),
        ("stalemate", _) => next.result().0 == Outcome::Stalemate,
        ("take-the-centre", _) => [Square::D4, Square::E4].contains(&mv.to),
        ("develop-your-pieces", _) => {
            [Square::B1, Square::F1].contains(&mv.from)
                && next.now().legal().iter().all(|reply| reply.to != mv.to || reply.piece.role != Role::Pawn)
        }
        ("cash-in", _) => made == Some(Role::Rook) && [Square::A2, Square::H2].contains(&mv.to),
        ("long-diagonals", _) => {
            made == Some(Role::Bishop) && mv.to == Square::B2 && pairs(Color::White) == 3
        }
        ("strand-no-pawn", _) => made == Some(Role::Rook) && pairs(Color::White) == 1,
        ("make-a-pair", 0) => pairs(Color::White) == 1,
        ("break-a-pair", _) => pairs(Color::Black) == 0,
        ("checkers-man", _) => mv.notation.ends_with("-14") || mv.notation.ends_with("-15"),
        ("checkers-crowning", 0) => made.is_some(),
        ("checkers-how-a-game-ends", _) => next.result().0 == Outcome::NoMoves,
        // A combination's first move is the only good one, and its last move wins the material.
        (_, 0) => is_no_fault(game, mv),
        _ => !taken.is_empty(),
    }
}

#[test]
fn a_step_accepts_exactly_the_moves_that_meet_its_aim() {
    each_step(|lesson, step, game| {
        let notation = |moves: Vec<Move>| BTreeSet::from_iter(moves.into_iter().map(|mv| mv.notation));
        let meeting = game.now().legal().into_iter().filter(|mv| meets_aim(lesson, step, game, mv)).collect();
        let accepted = notation(answers(game, &lesson.steps[step]));
        assert!(!accepted.is_empty(), "{}", lesson.id);
        assert_eq!(accepted, notation(meeting), "{}, step {step}", lesson.id);
    });
}

#[test]
fn the_engine_finds_no_fault_in_any_answer() {
    // These answers only show a rule, and are not praised as good moves.
    const DEMONSTRATIONS: [&str; 6] = [
        "stalemate Qb6",
        "en-passant e5",
        "not-with-a-pinned-pawn dxe2=B",
        "never-out-of-check axb2=B+",
        "never-out-of-check bxa2=B",
        "develop-your-pieces Na3",
    ];
    let mut faults = BTreeSet::new();
    each_step(|lesson, step, game| {
        let answers = answers(game, &lesson.steps[step]);
        faults.extend(
            answers
                .iter()
                .filter(|mv| !is_no_fault(game, mv))
                .map(|mv| format!("{} {}", lesson.id, mv.notation)),
        );
    });
    faults.retain(|fault| !DEMONSTRATIONS.contains(&&**fault));
    assert_eq!(faults, BTreeSet::new());
}
