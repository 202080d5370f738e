//! Ending a game of checkers early when its result is clear.

use checkers::Position;
use checkers::endgames::{Proof, Tables};

use crate::adjudication::{stays_level, steady_leader};
use crate::referee::Verdict;

/// A game is won when both players keep seeing this lead.
const WINNING_LEAD: i32 = 400;
/// A game is drawn when only kings have moved for `IDLE_PLIES`, and none of the last `LEVEL_PLIES` scores has
/// exceeded `LEVEL`.
const IDLE_PLIES: u16 = 24;
const LEVEL_PLIES: usize = 6;
const LEVEL: i32 = 24;

/// Returns the verdict of the endgame tables, if they hold the position.
pub fn by_tables(position: &Position, tables: &Tables) -> Option<Verdict> {
    Some(match tables.probe(position)? {
        Proof::Win => Verdict::Win(position.turn()),
        Proof::Loss => Verdict::Win(!position.turn()),
        Proof::Draw => Verdict::Draw,
    })
}

/// Returns the verdict that both players' recent scores agree on.
pub fn by_scores(position: &Position, white_scores: &[i32]) -> Option<Verdict> {
    if position.quiet_plies() >= IDLE_PLIES && stays_level(white_scores, LEVEL_PLIES, LEVEL) {
        return Some(Verdict::Draw);
    }
    steady_leader(white_scores, WINNING_LEAD).map(Verdict::Win)
}
