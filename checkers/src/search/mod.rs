//! Finding a move: alpha-beta, deepened one ply at a time. A whole jump is one ply.

mod alpha_beta;
mod budget;
mod level;
mod transposition;

use engine::search::{Limits, Signals};

pub use level::play;

use crate::{Game, Move};
use alpha_beta::{INFINITY, Search, is_decided};
use budget::Budget;

/// What a search concluded at its last finished depth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The move to play.
    pub mv: Move,
    /// For the side to move, in hundredths of a man.
    pub score: i32,
}

/// Searches at full strength until a limit or a stop. There is no report if there is no legal move.
pub fn best(game: &Game, limits: Limits, signals: &Signals) -> Option<Report> {
    candidates(game, limits, 0, signals).first().copied()
}

/// The moves that are within `slack` of the best, the best first.
fn candidates(game: &Game, limits: Limits, slack: i32, signals: &Signals) -> Vec<Report> {
    let mut moves: Vec<Report> =
        game.position().legal_moves().into_iter().map(|mv| Report { mv, score: 0 }).collect();
    let budget = Budget::new(limits, signals);
    // A forced move needs no thought, only a score.
    let max_depth = if moves.len() > 1 { budget.max_depth() } else { 1 };
    let mut search = Search::new(game, budget);
    for depth in 1..=max_depth {
        let Some(ranked) = rank(&mut search, game, &moves, depth, slack) else { break };
        moves = ranked;
        if !search.budget.allows_another_depth()
            || moves.first().is_some_and(|best| is_decided(best.score, depth))
        {
            break;
        }
    }
    let least = moves.first().map_or(0, |best| best.score - slack);
    moves.retain(|candidate| candidate.score >= least);
    moves
}

/// Sorts the moves by one depth of search, unless the budget runs out. A move that is more than
/// `slack` behind gets only an upper bound for its score.
fn rank(search: &mut Search, game: &Game, moves: &[Report], depth: i32, slack: i32) -> Option<Vec<Report>> {
    let (mut ranked, mut floor) = (Vec::with_capacity(moves.len()), -INFINITY);
    for &Report { mv, .. } in moves {
        let score = -search.visit(&game.position().after(mv), depth - 1, 1, -INFINITY, -floor)?;
        floor = floor.max(score - slack - 1);
        ranked.push(Report { mv, score });
    }
    ranked.sort_by_key(|report| -report.score);
    Some(ranked)
}
