//! The shortcuts that let the search skip or shorten lines, and what each of them assumes.

use super::score;
use crate::board::Position;

/// Reverse futility pruning: near the horizon, a position far above beta will not fall below it.
pub(super) fn is_far_above_beta(eval: i32, beta: i32, depth: i32) -> bool {
    const MAX_DEPTH: i32 = 6;
    const MARGIN_PER_PLY: i32 = 100;
    depth <= MAX_DEPTH && !score::is_mate(beta) && eval - MARGIN_PER_PLY * depth >= beta
}

/// Null move pruning: if passing still holds beta, so will the best move. That is false in
/// zugzwang, which is common only when a side has nothing but pawns.
pub(super) fn may_try_null_move(position: &Position, eval: i32, beta: i32, depth: i32) -> bool {
    depth >= 3 && eval >= beta && !score::is_mate(beta) && position.officers(position.turn()).any()
}

pub(super) fn null_move_reduction(depth: i32) -> i32 {
    3 + depth / 4
}

/// Late move reduction: with good ordering, a late quiet move is rarely best, so it first gets a
/// shallower search, and the full one only if it surprises.
pub(super) fn late_move_reduction(depth: i32, moves_tried: usize, is_principal: bool) -> i32 {
    if depth < 3 || moves_tried < 3 {
        return 0;
    }
    let reduction = 1 + (depth.ilog2() * moves_tried.ilog2() / 4) as i32 - i32::from(is_principal);
    reduction.min(depth - 2)
}
