//! The coach's sentences about the current position of any game.

use arbiter::{Game, ScoredLine};
use engine::search::{Score, Signals};
use model::{Explanation, Motif};

use crate::judge::Judge;
use crate::verdict::{Reason, Verdict};
use crate::{checkers, chess};

/// Says why a move is a fault, in one sentence that the verdict's lines support.
///
/// The verdict must be about a move from the game's current position.
pub fn why_wrong(game: &Game, verdict: &Verdict) -> Reason {
    match game {
        Game::Chess(game) => chess::why_wrong(game.position(), verdict),
        Game::Checkers(game) => checkers::why_wrong(game.position(), verdict),
    }
}

/// Says why a move is a fault, to a player who is still looking for the better move.
///
/// Returns `None` if the move is no fault, or if the reason would give the better move away.
pub fn why_not(game: &Game, verdict: &Verdict) -> Option<String> {
    use Motif::{MissedMate, MissedSacrifice, MissedShot, MissedWin, Position, WrongPiece};
    verdict.severity()?;
    let Reason { motif, text } = why_wrong(game, verdict);
    match motif {
        MissedMate | MissedSacrifice | MissedShot | MissedWin | Position | WrongPiece => None,
        _ => Some(text),
    }
}

/// Says why the engine's move is good, for a hint. `best` must begin with a legal move of the current
/// position.
pub fn why_best(judge: &mut Judge, game: &Game, best: &ScoredLine, signals: &Signals) -> String {
    if game.now().legal_moves().len() == 1 && !matches!(best.score, Score::Mate(1..)) {
        return "It is the only legal move.".into();
    }
    match game {
        Game::Chess(game) => chess::why_best(game, best, &mut |game| judge.shallow_best(game, signals)),
        Game::Checkers(game) => checkers::why_best(game.position(), best),
    }
}

/// Breaks the engine's static evaluation of the current position down by topic.
pub fn explain(game: &Game) -> Explanation {
    match game {
        Game::Chess(game) => chess::explain(game.position()),
        Game::Checkers(game) => checkers::explain(game.position()),
    }
}
