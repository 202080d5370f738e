//! Reductions: searching unpromising nodes and moves less deeply.

use super::node::{Candidate, Node, StaticEval};
use crate::board::Move;

/// One ply, in the fixed-point units in which reductions are added up.
const PLY: i32 = 1_024;

/// Internal iterative reduction: a node with no move in the transposition table will have poor move ordering,
/// so it is searched one ply less deeply. That search stores a best move for the next iteration. Nodes where
/// every move is expected to fail are exempt, since their order hardly matters.
pub(super) fn internal_iterative_reduction(node: Node, table_move: Option<Move>) -> bool {
    node.depth >= 3 && table_move.is_none() && (node.is_pv() || node.is_cut_node)
}

/// Late move reduction (LMR): with good move ordering a late move is rarely best, so it is first searched at
/// a reduced depth, and at full depth only if it beats alpha. Returns the reduction in plies.
///
/// The reduction grows with the depth and with the move's place in the order, and is halved for captures and
/// promotions. It is larger where the move is less likely to matter: it has a poor history, a cutoff is
/// expected, the position is not improving, the table's move is a capture, or the replies to earlier moves
/// have often caused cutoffs (`child_cutoffs`). It is smaller where a miss is likelier or costlier: on the
/// principal variation, for a check, in a decided game, and where the evaluation is unreliable.
#[inline(always)]
pub(super) fn late_move_reduction(
    node: Node,
    static_eval: StaticEval,
    candidate: Candidate,
    gives_check: bool,
    child_cutoffs: u32,
) -> i32 {
    const HISTORY_PER_PLY: i32 = 11_000;
    const CORRECTION_PER_PLY: i32 = 100;
    if node.depth < 2 || candidate.index < 1 + usize::from(node.ply == 0) {
        return 0;
    }
    let when = |condition: bool, percent_of_ply: i32| i32::from(condition) * (percent_of_ply * PLY / 100);
    let base = base_reduction(node.depth, candidate.index);
    let reduction = if candidate.is_quiet() { base } else { base / 2 }
        - candidate.history * PLY / HISTORY_PER_PLY
        + when(node.is_cut_node, 150)
        + when(!static_eval.is_improving, 95)
        + when(node.table_move_is_tactical && candidate.is_quiet(), 120)
        + when(child_cutoffs > 2, 80)
        - when(node.is_pv(), 50)
        - when(node.was_pv, 60)
        - when(gives_check, 90)
        - when(node.is_decided(), 150)
        - static_eval.correction * PLY / CORRECTION_PER_PLY;
    // A reduction leaves at least one ply, except for a clearly poor move at depth 2.
    let may_reach_horizon = !node.is_pv() && !gives_check && !node.is_decided() && reduction >= 3 * PLY;
    (reduction / PLY).clamp(0, (node.depth - 2).max(i32::from(may_reach_horizon)))
}

/// The change in depth for the second search of a move whose reduced search beat alpha. A move that beat
/// alpha by a wide margin gets one ply more, and a move that barely did gets one less. Root moves are
/// unchanged.
pub(super) fn re_search_adjustment(node: Node, score: i32) -> i32 {
    const CLEAR_GAIN: i32 = 55;
    const SLIGHT_GAIN: i32 = 4;
    let gain = score - node.alpha;
    i32::from(node.ply > 0) * (i32::from(gain > CLEAR_GAIN + 2 * node.depth) - i32::from(gain < SLIGHT_GAIN))
}

/// Corrects a reduction in hindsight, now that the position after the move has been evaluated. `gain` is how
/// much the move improved the evaluation for the side that made it. A heavily reduced move that gained gets
/// one ply back, and a reduced move that clearly lost is reduced by one more.
pub(super) fn hindsight_adjustment(node: Node, reduction: i32, gain: i32) -> i32 {
    const CLEAR_LOSS: i32 = 45;
    i32::from(reduction >= 3 && gain > 0) - i32::from(reduction >= 1 && node.depth >= 2 && gain < -CLEAR_LOSS)
}

/// Estimates the depth to which a quiet move would be searched after late move reduction.
#[inline(always)]
pub(super) fn reduced_depth(node: Node, candidate: Candidate) -> i32 {
    (node.depth - base_reduction(node.depth, candidate.index) / PLY).max(0)
}

/// The reduction before adjustments: about 0.8 + ln(depth) × ln(moves) / 2.3 plies, in units of [`PLY`].
#[inline(always)]
fn base_reduction(depth: i32, index: usize) -> i32 {
    /// Sixteen times the base-2 logarithm, interpolated between the powers of two.
    #[inline(always)]
    fn log(number: u32) -> u32 {
        let whole = number.max(1).ilog2();
        16 * whole + (number << 4 >> whole) % 16
    }
    ((960 + log(depth as u32) * log(index as u32 + 1)) * PLY as u32 / 1_200) as i32
}
