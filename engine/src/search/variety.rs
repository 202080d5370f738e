//! How levels 2 to 9 vary their first moves in chess.
//!
//! A level's usual slack is too narrow to make its games differ, so in the opening it draws lots among
//! several good moves.

use fastrand::Rng;

use super::Level;
use crate::{Game, Move, Position, Variant};

/// How many of a side's first moves are varied.
const VARIED_MOVES: usize = 5;
/// The draw is among this many of the best moves at most.
pub(super) const CHOICES: usize = 8;
/// A move in the draw is within this many centipawns of the best.
const fn margin(variant: Variant) -> i32 {
    match variant {
        Variant::Chess => 45,
        // Scores are further apart here, because a single move can make a rook.
        Variant::Sacrifice => 110,
    }
}
/// The search before a draw needs an exact score for every choice, so it gets at least this many nodes.
pub(super) const LEAST_NODES: u64 = 20_000;
/// How many times likelier a move is if it suits the level's taste.
const TASTE_WEIGHT: usize = 2;

/// Whether the game began from the usual start, and the side to move has made fewer than `moves` moves.
pub(super) fn is_within_first_moves(game: &Game, moves: usize) -> bool {
    game.moves().len() < 2 * moves && game.positions()[0] == Position::start(game.position().variant())
}

/// Whether `level` draws lots for its next move.
pub(super) fn applies(level: Level, game: &Game) -> bool {
    level.taste().is_some() && is_within_first_moves(game, VARIED_MOVES)
}

/// Draws one of the scored `moves`, which come best first. `best` is the position's score, and `slack` is the
/// level's own, which widens the draw for a weak level.
pub(super) fn draw(
    level: Level,
    position: &Position,
    (best, slack): (i32, i32),
    moves: impl Iterator<Item = (Move, i32)>,
    rng: &mut Rng,
) -> Option<(Move, i32)> {
    // A side that is far ahead can afford more, and often has a few moves that score far above the rest.
    let margin = (margin(position.variant()) + slack / 2).max(best / 2);
    let mut total_weight = 0;
    let mut drawn = None;
    for (mv, score) in moves.take(CHOICES).filter(|&(_, score)| score >= best - margin) {
        let weight = if level.likes(position, mv) { TASTE_WEIGHT } else { 1 };
        // Each move takes over with its share of the weight so far. That needs no list, and a search must not
        // allocate.
        total_weight += weight;
        if rng.usize(..total_weight) < weight {
            drawn = Some((mv, score));
        }
    }
    drawn
}
