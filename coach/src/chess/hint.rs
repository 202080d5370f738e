//! Why the engine's move is good, for a hint.

use arbiter::ScoredLine;
use engine::search::Score;
use engine::{Game, MoveKind, Position, theory};

use super::reason::largest_change;
use super::sequence::{Sequence, is_recapture};
use super::words;

/// A function that returns the best line in a game's current position, by a short search.
type ShallowSearch<'a> = dyn FnMut(&arbiter::Game) -> ScoredLine + 'a;

/// `best` must have a first move.
pub fn why_best(game: &Game, best: &ScoredLine, search: &mut ShallowSearch) -> String {
    let position = game.position();
    let line = Sequence::of(position, &best.moves);
    let mv = line.moves()[0];
    let takes_back = line.taken(0).filter(|_| is_recapture(game, mv));
    let max_plies_to_win = if line.gain() > 1 { 5 } else { 3 };
    if let Score::Mate(moves @ 1..) = best.score {
        format!("There is {}.", words::mate(&line, moves))
    } else if let Some(role) = takes_back {
        format!("It takes back the {role} on {}.", mv.to())
    } else if line.gain() > 0 && line.plies_to_show() <= max_plies_to_win {
        format!("The point is {}.", words::win(&line))
    } else if let Some(threat) = parried_threat(&line, search) {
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

/// Describes what the opponent threatens before a line's first move, if that move removes every threat.
fn parried_threat(line: &Sequence, search: &mut ShallowSearch) -> Option<String> {
    let threat = quick_win(&line.at(0).pass()?, search)?;
    // A check only postpones a threat.
    (!line.at(1).is_check() && quick_win(line.at(1), search).is_none()).then_some(threat)
}

/// Describes a quick mate or win of material for the side to move, if there is one.
fn quick_win(position: &Position, search: &mut ShallowSearch) -> Option<String> {
    let best = search(&Game::new(position.clone()).into());
    let line = Sequence::of(position, &best.moves);
    match best.score {
        Score::Mate(moves @ 1..=3) => Some(words::mate(&line, moves)),
        _ => (line.gain() > 0 && line.plies_to_show() <= 3).then(|| words::win(&line)),
    }
}
