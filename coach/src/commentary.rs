//! What the coach needs to know of each game, beyond its engine's scores.

use arbiter::{Game, ScoredLine};
use engine::search::{Score, Signals};
use model::{Explanation, Motif, Severity};

use crate::{Judge, Verdict};

#[derive(Clone, Debug, PartialEq)]
pub struct Reason {
    pub motif: Motif,
    pub text: String,
}

/// It speaks of a game's current position. The lines that it is given have a first move.
pub trait Commentator {
    fn why_wrong(&self, verdict: &Verdict) -> Reason;
    fn why_best(&self, judge: &mut Judge, best: &ScoredLine, signals: &Signals) -> String;
    fn explain(&self) -> Explanation;
    /// Once a game is decided the chances hardly move, but giving something away is still worth a word.
    fn severity_when_decided(&self, best: &ScoredLine, played: &ScoredLine) -> Option<Severity>;
    /// Whether a move earns no credit for being the only good one.
    fn is_obvious(&self, code: &str) -> bool;
}

pub fn commentator(game: &Game) -> &dyn Commentator {
    let chess = game.downcast::<engine::Game>().map(|game| game as &dyn Commentator);
    chess.or_else(|| Some(game.downcast::<checkers::Game>()?)).expect("every game has a commentator")
}

/// Why a move is a fault, in one sentence that the lines of its verdict bear out.
pub fn why_wrong(game: &Game, verdict: &Verdict) -> Reason {
    commentator(game).why_wrong(verdict)
}

/// The same for someone who is still looking for the better move: so no reason that names it.
pub fn why_not(game: &Game, verdict: &Verdict) -> Option<String> {
    use Motif::{MissedMate, MissedSacrifice, MissedShot, MissedWin, Position, WrongPiece};
    let Reason { motif, text } = verdict.severity().map(|_| why_wrong(game, verdict))?;
    (!matches!(motif, MissedMate | MissedSacrifice | MissedShot | MissedWin | Position | WrongPiece))
        .then_some(text)
}

/// Why the engine's move is good, for a hint.
pub fn why_best(judge: &mut Judge, game: &Game, best: &ScoredLine, signals: &Signals) -> String {
    match game.now().codes().len() {
        1 if !matches!(best.score, Score::Mate(1..)) => "It is the only legal move.".into(),
        _ => commentator(game).why_best(judge, best, signals),
    }
}

/// The engine's first impression of a position, by topics.
pub fn explain(game: &Game) -> Explanation {
    commentator(game).explain()
}
