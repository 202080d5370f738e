//! The shortcuts that let the search skip or shorten lines, and what each of them assumes.
//! Each is named for its technique, and says whether that applies. Margins are in centipawns.

use std::ops::Range;

use super::history::PieceTo;
use super::node::{Candidate, Node, StaticEval};
use super::{score, see};
use crate::board::{Move, Position, Role};

/// The evaluation counts most of a sacrifice's gain before it is made; this allows for the rest.
const SACRIFICE_SWING: i32 = 100;
/// Deeper than this, no single move is skipped.
const MAX_PRUNED_DEPTH: i32 = 8;

/// Lazy evaluation: near the horizon, where pawns and material alone put a position far outside the
/// window, the pieces' activity will not bring it back. Returns the scores that are not so far out.
#[inline(always)]
pub(super) fn lazy_evaluation_window(position: &Position, node: Node) -> Range<i32> {
    const MARGIN: i32 = 200;
    const MARGIN_PER_PLY: i32 = 80;
    // With more rooks about, there is more activity to count.
    let extra = if position.variant().allows_sacrifice() { 2 * SACRIFICE_SWING } else { 0 };
    let margin = MARGIN + MARGIN_PER_PLY * node.depth.max(0) + extra;
    node.alpha - margin..node.beta + margin
}

/// Whether the evaluation can stand in for a search. For a side that is far behind it cannot: what
/// matters then is whether mate is near, and the evaluation does not see that.
pub(super) fn may_trust_evaluation(position: &Position, node: Node, static_eval: StaticEval) -> bool {
    const FAR_BEHIND: i32 = -700;
    !node.is_pv()
        && node.excluded.is_none()
        && !position.is_check()
        && !score::is_mate(node.beta)
        && static_eval.eval > FAR_BEHIND
}

/// Reverse futility pruning: near the horizon, a position far above beta will not fall below it.
pub(super) fn reverse_futility_pruning(node: Node, static_eval: StaticEval) -> bool {
    const MAX_DEPTH: i32 = 8;
    const MARGIN_PER_PLY: i32 = 70;
    let margin = MARGIN_PER_PLY * (node.depth - i32::from(static_eval.is_improving)) + 15;
    node.depth <= MAX_DEPTH
        && !score::is_mate(static_eval.estimate)
        && static_eval.estimate - margin >= node.beta
}

/// Null move pruning: if passing still holds beta, so will the best move. That is false in
/// zugzwang, which is common only when a side has nothing but pawns. Returns the depth to try.
pub(super) fn null_move_depth(position: &Position, node: Node, static_eval: StaticEval) -> Option<i32> {
    const LEAD_PER_EXTRA_PLY: i32 = 180;
    let lead = static_eval.estimate - node.beta;
    (node.depth >= 3 && lead >= 0 && position.officers(position.turn()).any())
        .then(|| node.depth - 4 - node.depth / 4 - (lead / LEAD_PER_EXTRA_PLY).min(3))
}

/// Internal iterative reduction: with no move from the table the ordering will be poor, so a
/// shallower search now, which finds one for next time, is the better buy.
pub(super) fn internal_iterative_reduction(node: Node, table_move: Option<Move>) -> bool {
    node.depth >= 4 && table_move.is_none() && (node.is_pv() || node.is_cut_node)
}

/// No move is skipped on the principal line, in a race between mates, in a pawn ending, or until
/// some move is known not to lose by force.
#[inline(always)]
pub(super) fn may_skip_moves(position: &Position, node: Node, best_score: i32) -> bool {
    !node.is_pv()
        && !score::is_mate(node.alpha)
        && !score::is_mated(best_score)
        && position.officers(position.turn()).any()
}

/// Late move pruning: near the horizon, a quiet move this far down the order is not worth a look.
pub(super) fn late_move_pruning(node: Node, static_eval: StaticEval, index: usize) -> bool {
    index as i32 >= (4 + node.depth * node.depth) / (2 - i32::from(static_eval.is_improving))
}

/// Futility pruning: a quiet move will not lift a position that is far below alpha. Later moves are
/// reduced at least as much, so once one is futile the rest are skipped, checks among them.
#[inline(always)]
pub(super) fn futility_pruning(
    position: &Position,
    node: Node,
    static_eval: StaticEval,
    candidate: Candidate,
) -> bool {
    candidate.history.is_some()
        && is_far_below_alpha(position, node, static_eval, reduced_depth(node, candidate))
        && !position.checks_directly(candidate.mv)
}

/// The same, known before the quiet moves are generated: next to the horizon, not even a check has
/// time to win anything.
#[inline(always)]
pub(super) fn futility_pruning_of_all_quiets(
    position: &Position,
    node: Node,
    static_eval: StaticEval,
) -> bool {
    node.depth <= 2 && is_far_below_alpha(position, node, static_eval, node.depth - 1)
}

#[inline(always)]
fn is_far_below_alpha(position: &Position, node: Node, static_eval: StaticEval, depth: i32) -> bool {
    const BASE: i32 = 90;
    const PER_PLY: i32 = 85;
    let pawns = position.pieces_of(position.turn(), Role::Pawn);
    let may_sacrifice = position.variant().allows_sacrifice() && (pawns & pawns.beside()).any();
    let margin = BASE + PER_PLY * depth + if may_sacrifice { SACRIFICE_SWING } else { 0 };
    depth <= MAX_PRUNED_DEPTH && static_eval.eval + margin <= node.alpha && !position.is_check()
}

/// History pruning: a quiet move that keeps failing elsewhere will fail here.
#[inline(always)]
pub(super) fn history_pruning(position: &Position, node: Node, candidate: Candidate) -> bool {
    const BAD_HISTORY_PER_PLY: i32 = -4_000;
    candidate.history.is_some_and(|history| history < BAD_HISTORY_PER_PLY * node.depth)
        && reduced_depth(node, candidate) <= MAX_PRUNED_DEPTH
        && !position.is_check()
        && !position.checks_directly(candidate.mv)
}

/// Static exchange evaluation (SEE) pruning: a move that loses much material cannot win it back in a few plies.
#[inline(always)]
pub(super) fn see_pruning(position: &Position, node: Node, candidate: Candidate) -> bool {
    const QUIET_LOSS_PER_PLY_SQUARED: i32 = 22;
    const CAPTURE_LOSS_PER_PLY: i32 = 95;

    let mv = candidate.mv;
    if candidate.history.is_none() {
        return node.depth <= MAX_PRUNED_DEPTH
            && !see::gains_at_least(position, mv, -CAPTURE_LOSS_PER_PLY * node.depth);
    }
    let depth = reduced_depth(node, candidate);
    depth <= MAX_PRUNED_DEPTH
        && see::loses_more_than(position, mv, QUIET_LOSS_PER_PLY_SQUARED * depth * depth)
}

/// Roughly the depth to which a quiet move would be searched.
#[inline(always)]
fn reduced_depth(node: Node, candidate: Candidate) -> i32 {
    (node.depth - base_reduction(node.depth, candidate.index)).max(0)
}

/// Delta pruning: in quiescence, a capture that leaves the score well below alpha is not tried.
#[inline(always)]
pub(super) fn delta_pruning(position: &Position, mv: Move, eval: i32, alpha: i32) -> bool {
    const MARGIN: i32 = 180;
    // Taking one pawn of a pair takes most of a rook with it.
    let swing = if position.variant().allows_sacrifice() { 2 * SACRIFICE_SWING } else { 0 };
    eval + see::gain(position, mv) * 5 / 4 + MARGIN + swing <= alpha && !position.checks_directly(mv)
}

/// Move count pruning in quiescence: each ply past the horizon tries one capture fewer, and in the end
/// only one recapture. Otherwise a board full of queens would have it try every order of taking them.
#[inline(always)]
pub(super) fn quiescence_move_count_pruning(node: Node, tried: i32, last_move: PieceTo, mv: Move) -> bool {
    const CAPTURES_AT_HORIZON: i32 = 6;
    tried >= CAPTURES_AT_HORIZON + node.depth && (tried > 0 || !last_move.is_onto(mv.to()))
}

/// Late move reduction: with good ordering, a late move is rarely best, so it first gets a
/// shallower search, and the full one only if it surprises.
#[inline(always)]
pub(super) fn late_move_reduction(
    node: Node,
    is_improving: bool,
    candidate: Candidate,
    gives_check: bool,
) -> i32 {
    const HISTORY_PER_PLY: i32 = 9_000;
    if node.depth < 3 || candidate.index < 1 + usize::from(node.is_pv()) {
        return 0;
    }
    let base = base_reduction(node.depth, candidate.index);
    let reduction = candidate.history.map_or(base / 2, |history| base - history / HISTORY_PER_PLY)
        + i32::from(node.is_cut_node)
        + i32::from(!is_improving)
        - i32::from(node.is_pv())
        - i32::from(gives_check);
    reduction.clamp(0, node.depth - 2)
}

/// About 0.8 + ln(depth) × ln(moves) / 2.3.
#[inline(always)]
fn base_reduction(depth: i32, index: usize) -> i32 {
    /// Sixteen times the base-2 logarithm, interpolated between the powers of two.
    #[inline(always)]
    fn log(number: u32) -> u32 {
        let whole = number.max(1).ilog2();
        16 * whole + (number << 4 >> whole) % 16
    }
    ((960 + log(depth as u32) * log(index as u32 + 1)) / 1_200) as i32
}
