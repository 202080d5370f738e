//! Why the engine's move is good, for a hint.

use arbiter::ScoredLine;
use engine::search::{Score, Signals};
use engine::{Game, MoveKind, Position, theory};

use super::reason::largest_change;
use super::sequence::{Sequence, is_recapture};
use super::words;
use crate::Judge;

/// `best` must have a first move.
pub fn why_best(judge: &mut Judge, game: &Game, best: &ScoredLine, signals: &Signals) -> String {
    let position = game.position();
    let line = Sequence::of(game.position(), &best.moves);
    let mv = line.moves()[0];
    let takes_back = line.taken(0).filter(|_| is_recapture(game, mv));
    if let Score::Mate(moves @ 1..) = best.score {
        format!("There is {}.", words::mate(&line, moves))
    } else if let Some(role) = takes_back {
        format!("It takes back the {role} on {}.", mv.to())
    } else if line.gain() > 0 && line.plies_to_show() <= if line.gain() > 1 { 5 } else { 3 } {
        format!("The point is {}.", words::win(&line))
    } else if let Some(threat) = parried_threat(judge, &line, signals) {
        format!("It meets the threat of {threat}.")
    } else if position.is_check() {
        "It is the best way out of check.".into()
    } else if let (MoveKind::Sacrifice(_), Some(role)) = (mv.kind(), mv.new_role()) {
        let source =
            if theory::moves(position).is_empty() { "" } else { ", and is the theory's first choice" };
        format!("It turns two pawns into a {role} on {}{source}.", mv.to())
    } else if mv.kind() == MoveKind::Castle {
        "It takes the king out of the centre, and brings a rook towards it.".into()
    } else {
        let settled = (1..=line.moves().len()).find(|&ply| line.is_settled(ply)).unwrap_or(1);
        match largest_change(position, line.at(settled), position.turn()).and_then(words::changes) {
            Some([_, better]) => format!("It {better}."),
            None => format!("It wins nothing at once. The engine expects {}.", line.written(4)),
        }
    }
}

/// What the opponent would do with a free move, if a line's first move leaves them no such thing.
fn parried_threat(judge: &mut Judge, line: &Sequence, signals: &Signals) -> Option<String> {
    let threat = blow(judge, &line.at(0).pass()?, signals)?;
    // A check only puts a threat off.
    (!line.at(1).is_check() && blow(judge, line.at(1), signals).is_none()).then_some(threat)
}

/// A quick mate or win of material for the side to move.
fn blow(judge: &mut Judge, position: &Position, signals: &Signals) -> Option<String> {
    let best = judge.glance(&Game::new(position.clone()).into(), signals);
    let line = Sequence::of(position, &best.moves);
    match best.score {
        Score::Mate(moves @ 1..=3) => Some(words::mate(&line, moves)),
        _ => (line.gain() > 0 && line.plies_to_show() <= 3).then(|| words::win(&line)),
    }
}
