//! The reasons in checkers: each sentence is read back and played out on the board.

use std::collections::HashSet;

use arbiter::{Effort, EngineState, Game, Spelling};
use coach::{Judge, NodeBudget, Reason, why_best, why_wrong};
use engine::search::{Level, Limits, Signals};
use model::{Motif, Move, Variant};

fn reason(game: &Game, code: &str) -> Option<Reason> {
    let mv = game.parse_move(code, Spelling::Code).unwrap();
    let verdict = Judge::new(NodeBudget::QUICK).verdict(game, mv, &Signals::default());
    verdict.severity().map(|_| why_wrong(game, &verdict))
}

fn game(fen: &str) -> Game {
    Game::set_up(Variant::Checkers, Some(fen)).unwrap()
}

#[test]
fn a_shot_is_named_when_it_is_allowed_missed_or_hinted() {
    let allowed = reason(&game("B:W19,23,26,27:B4,7,11,12"), "7-10").unwrap();
    assert_eq!(allowed.text, "This gives two for one after 19-15 10x19 23x16x7.");
    let shot = game("W:W19,23,26,27:B4,10,11,12");
    let mut judge = Judge::new(NodeBudget::QUICK);
    let signals = Signals::default();
    assert_eq!(
        reason(&shot, "26-22").unwrap().text,
        "This misses 19-15 10x19 23x16x7, which takes two for one."
    );
    let best = judge.best(&shot, &signals);
    assert_eq!(
        why_best(&mut judge, &shot, &best, &signals),
        "The point is 19-15 10x19 23x16x7, which takes two for one."
    );
}

#[test]
fn a_king_is_not_counted_as_a_man() {
    let text = reason(&game("B:WK2,K6,10,21:B12,13,K18"), "18-14").unwrap().text;
    assert!(text.starts_with("This gives a king for a man after"), "{text}");
}

/// Whether the moves and the counts in a sentence are true on the board.
fn holds(Reason { motif, text }: &Reason, game: &Game, played: &str) -> bool {
    let words = Vec::from_iter(text.split([' ', ',', '.']));
    let named =
        words.iter().copied().filter(|word| word.starts_with(char::is_numeric) && word.contains(['-', 'x']));
    let first = (!matches!(motif, Motif::MissedShot | Motif::Position)).then_some(played);
    let line = first
        .into_iter()
        .chain(named)
        .fold(game.now().begin(), |line, text| line.after(text).unwrap())
        .history();
    let captures =
        |first: usize| line.iter().skip(first).step_by(2).map(|mv: &Move| mv.hops.len()).sum::<usize>();
    let number =
        |word: &&str| ["a", "one", "two", "three", "four", "five", "six"].iter().position(|own| own == word);
    let count =
        |part: &str| part.split([' ', '.']).filter_map(|word| number(&word)).map(|count| count.max(1)).sum();
    let (taken, given) = text.split_once(" for ").unwrap_or((text, ""));
    let counts: [usize; 2] = [taken, given].map(count);
    match motif {
        Motif::Shot | Motif::LostMan => counts == [captures(1), captures(0)],
        Motif::MissedShot => counts == [captures(0), captures(1)],
        Motif::Crowning => line.len() % 2 == 0 && line[line.len() - 1].becomes.is_some(),
        Motif::Position => line.len() == 1 && line[0].code != played,
        _ => *motif == Motif::Ending,
    }
}

#[test]
fn every_reason_for_the_faults_of_weak_levels_is_true_on_the_board() {
    let mut motifs = HashSet::new();
    for seed in 0..20 {
        let mut game = Game::new(Variant::Checkers);
        while game.ply() < 60 && !game.now().legal_moves().is_empty() {
            let level = Level::try_from(3 + seed as i64 % 3).ok();
            let seed = 100 * seed + game.ply() as u64;
            let effort = Effort { level, seed, ..Effort::plain(Limits::default()) };
            let code =
                game.choose(effort, &mut EngineState::default(), &Signals::default()).unwrap().to_string();
            if let Some(reason) = reason(&game, &code) {
                assert!(holds(&reason, &game, &code), "{code} in {}: {reason:?}", game.now().frame().fen);
                motifs.insert(reason.motif);
            }
            game = game.after(&code).unwrap();
        }
    }
    let wanted = [Motif::Shot, Motif::LostMan, Motif::MissedShot, Motif::Crowning, Motif::Position];
    assert!(wanted.iter().all(|motif| motifs.contains(motif)), "{motifs:?}");
}
