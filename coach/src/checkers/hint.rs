//! What the engine's move does, for a hint.

use arbiter::ScoredLine;
use checkers::{Position, theory};
use engine::search::{Score, Signals};
use model::Proof;

use super::line::{lay_out, numbered};
use super::purpose::purpose;
use super::shot::{Shot, quick_shot, threat};
use crate::judge::Judge;

/// A hint names a shot of up to this many plies.
pub const MAX_PLIES_TO_WIN: usize = 7;

pub fn why_best(position: &Position, best: &ScoredLine, judge: &mut Judge, signals: &Signals) -> String {
    let text = what_it_does(position, best);
    let after = lay_out(position, best).positions()[1];
    let met = threat(position, judge, signals)
        .filter(|shot| shot.won.plies > 1 && quick_shot(&after, judge, signals).is_none());
    match met {
        Some(shot) => format!(
            "It meets the threat of {}. {}",
            shot.described_as_threat(),
            text.replacen("It ", "It also ", 1)
        ),
        None if theory::moves(position).is_empty() => text,
        None => format!("{text} It is the theory's first choice."),
    }
}

/// Says what a line's first move does.
pub fn what_it_does(position: &Position, best: &ScoredLine) -> String {
    let line = lay_out(position, best);
    let point = match Shot::of(line.clone(), MAX_PLIES_TO_WIN).filter(|_| !position.must_jump()) {
        Some(shot) => Some(format!("The point is {}.", shot.described())),
        None => purpose(&line).map(|purpose| format!("It {purpose}.")),
    };
    let result = match (best.proof, best.score) {
        (_, Score::Mate(moves @ 2..)) => Some(format!("That wins in {moves} moves at the latest.")),
        (Some(Proof::Win), _) | (_, Score::Mate(1)) => Some("That wins.".into()),
        (Some(Proof::Draw), _) => Some("The ending is a draw with the best play.".into()),
        (Some(Proof::Loss), _) => {
            Some("The ending is lost against the best play, and this holds out longest.".into())
        }
        _ => None,
    };
    match (point, result) {
        (Some(point), Some(result)) => format!("{point} {result}"),
        (point, result) => point.or(result).unwrap_or_else(|| match line.moves() {
            [only] => format!("It moves to {}.", only.to()),
            _ => format!("It leads to {}.", numbered(&line, 1..5)),
        }),
    }
}
