//! Each claim in a sentence about checkers is checked on the board, without the coach's own code.

use std::collections::HashSet;

use arbiter::Game;
use coach::why_wrong;
use model::{Move, Variant};

use crate::{Fault, Run, for_each_fault, is_advice};

/// Checks a claim, given the moves that its sentence speaks of and the text after its phrase.
type Check = fn(&[Move], &Game, &str) -> bool;

const CLAIMS: &[(&str, Check)] = &[
    (" gives ", |moves, _, rest| counts(rest) == [captures(moves, 1), captures(moves, 0)]),
    (" loses ", |moves, _, rest| {
        rest.starts_with("an ending") || counts(rest) == [captures(moves, 1), captures(moves, 0)]
    }),
    (", which takes ", |moves, _, rest| {
        rest.starts_with("the") || counts(rest) == [captures(moves, 0), captures(moves, 1)]
    }),
    ("through to crown", |moves, _, _| {
        moves.len().is_multiple_of(2) && moves[moves.len() - 1].becomes.is_some()
    }),
    ("crowns", |moves, _, _| moves[moves.len() - 1].becomes.is_some()),
    ("in your back row", |moves, _, _| [0, 7].contains(&moves[0].from.rank())),
    ("on the side", |moves, _, _| [0, 7].contains(&moves[0].to.file())),
    ("in from the side", |moves, _, _| [0, 7].contains(&moves[moves.len() - 1].from.file())),
    ("the centre square ", |moves, line, rest| {
        rest.starts_with(&line.now().numbering().name(moves[moves.len() - 1].to))
    }),
    ("takes the man on ", |moves, line, rest| {
        rest.starts_with(&line.now().numbering().name(moves[0].hops[0].over))
    }),
    ("forces an exchange", |moves, line, _| {
        [0, 1].iter().all(|later| !line.played(moves.len() + later).hops.is_empty())
    }),
    ("runs you out of moves", |_, line, _| {
        let position = line.up_to(2);
        position
            .now()
            .legal()
            .iter()
            .filter(|mv| position.after(&mv.code).unwrap().now().compulsion().is_none())
            .count()
            <= 1
    }),
];

/// The pieces taken by the side that moves at ply `first`.
fn captures(moves: &[Move], first: usize) -> usize {
    moves.iter().skip(first).step_by(2).map(|mv| mv.hops.len()).sum()
}

/// The two counts in a phrase such as "two for one" or "a man".
fn counts(text: &str) -> [usize; 2] {
    let number =
        |word: &str| ["a", "one", "two", "three", "four", "five", "six"].iter().position(|&own| own == word);
    let (taken, given) = text.split_once(" for ").unwrap_or((text, ""));
    [taken, given].map(|part| part.split([' ', '.']).filter_map(number).map(|count| count.max(1)).sum())
}

fn check(fault: &Fault, text: &str) -> Vec<&'static str> {
    let mut met = Vec::new();
    for sentence in text.split_inclusive(". ").filter(|sentence| !sentence.contains("threat of")) {
        let is_about_best = sentence.starts_with("It ") || is_advice(sentence);
        let own = fault.lay_out(if is_about_best { &fault.verdict.best } else { &fault.verdict.played });
        let named = fault.runs(sentence).into_iter().next().filter(|_| !is_about_best);
        let Run { line, end, .. } = named.unwrap_or(Run { line: own, first_ply: 0, end: 1 });
        for (phrase, holds) in CLAIMS {
            if let Some((_, rest)) = sentence.split_once(phrase) {
                assert!(
                    holds(&line.history()[..end], &line, rest),
                    "'{phrase}' is false: {sentence} in {}",
                    fault.game.now().frame().fen
                );
                met.push(*phrase);
            }
        }
    }
    met
}

#[test]
fn every_claim_in_weak_games_of_checkers_is_true() {
    let (mut met, mut faults) = (HashSet::new(), 0);
    for_each_fault(Variant::Checkers, |fault| {
        faults += 1;
        met.extend(check(fault, &why_wrong(&fault.game, &fault.verdict).in_full()));
        met.extend(check(fault, &fault.hint));
    });
    println!(
        "{faults} faults; never claimed: {:?}",
        Vec::from_iter(CLAIMS.iter().map(|claim| claim.0).filter(|phrase| !met.contains(phrase)))
    );
    assert!(2 * met.len() > CLAIMS.len(), "{met:?}");
}
