//! The coach's sentences about the current position of any game.

use arbiter::{Game, ScoredLine};
use engine::search::{Score, Signals};
use model::{Explanation, Outcome};

use crate::judge::Judge;
use crate::verdict::{Reason, Verdict};
use crate::{checkers, chess};

/// Says why a move is a fault, in sentences that the verdict's lines support.
///
/// The verdict must be about a move from the game's current position.
pub fn why_wrong(game: &Game, verdict: &Verdict) -> Reason {
    match game {
        Game::Chess(game) => chess::why_wrong(game, verdict),
        Game::Checkers(game) => checkers::why_wrong(game.position(), verdict),
    }
}

/// Says why a move is a fault, to a player who is still looking for the better move.
///
/// Returns `None` if the move is no fault, or if the reason would give the better move away.
pub fn why_not(game: &Game, verdict: &Verdict) -> Option<String> {
    verdict.severity()?;
    Some(why_wrong(game, verdict)).filter(|reason| !reason.names_better_move()).map(|reason| reason.text)
}

/// Says what the engine's move does, for a hint. `best` must begin with a legal move of the current position.
pub fn why_best(judge: &mut Judge, game: &Game, best: &ScoredLine, signals: &Signals) -> String {
    let text = match game {
        Game::Chess(chess) => {
            let side_line = judge.obvious_reply(game, best, 0, signals);
            chess::why_best(chess, best, side_line.as_ref(), judge, signals)
        }
        Game::Checkers(game) => checkers::why_best(game.position(), best, judge, signals),
    };
    let is_forced = game.now().legal_moves().len() == 1 && !matches!(best.score, Score::Mate(1..));
    match game.branch(game.ply(), [best.moves[0]]).map(|line| line.played(0).kind) {
        Ok(model::MoveKind::Capture) if is_forced => format!("It is the only legal move. {text}"),
        _ if is_forced => "It is the only legal move.".into(),
        _ => text,
    }
}

/// Says what a good move does, in a sentence that begins with "It".
pub(crate) fn what_it_does(game: &Game, line: &ScoredLine) -> String {
    match game {
        Game::Chess(game) => chess::what_it_does(game, line),
        Game::Checkers(game) => checkers::what_it_does(game.position(), line),
    }
}

/// Explains the current position: the threats, each side's plan, and the static evaluation by topic.
pub fn explain(judge: &mut Judge, game: &Game, signals: &Signals) -> Explanation {
    let terms = match game {
        Game::Chess(game) => chess::explain(game.position()),
        Game::Checkers(game) => checkers::explain(game.position()),
    };
    if game.result().0 != Outcome::Ongoing {
        return terms;
    }
    let best = judge.first_look(game, signals);
    let (threats, plans) = match game {
        Game::Chess(game) => chess::outlook(game, &best, judge, signals),
        Game::Checkers(game) => checkers::outlook(game.position(), &best, judge, signals),
    };
    Explanation { threats, plans, ..terms }
}
