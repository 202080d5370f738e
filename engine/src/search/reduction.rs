//! The shortcuts that search a line less deeply. Reductions are added up in fractions of a ply.

use super::node::{Candidate, Node, StaticEval};
use crate::board::Move;

const PLY: i32 = 1_024;

/// Internal iterative reduction: with no move from the table the ordering will be poor, so a
/// shallower search now, which finds one for next time, is the better buy.
pub(super) fn internal_iterative_reduction(node: Node, table_move: Option<Move>) -> bool {
    node.depth >= 3 && table_move.is_none() && (node.is_pv() || node.is_cut_node)
}

/// Late move reduction: with good ordering, a late move is rarely best, so it first gets a
/// shallower search, and the full one only if it surprises. `refuted` is how many moves were lately
/// refuted at this ply.
#[inline(always)]
pub(super) fn late_move_reduction(
    node: Node,
    static_eval: StaticEval,
    candidate: Candidate,
    gives_check: bool,
    refuted: u32,
) -> i32 {
    const HISTORY_PER_PLY: i32 = 11_000;
    const CORRECTION_PER_PLY: i32 = 100;
    if node.depth < 3 || candidate.index < 1 + usize::from(node.ply == 0) {
        return 0;
    }
    let when = |condition: bool, percent_of_ply: i32| i32::from(condition) * (percent_of_ply * PLY / 100);
    let base = base_reduction(node.depth, candidate.index);
    let reduction = candidate.history.map_or(base / 2, |history| base - history * PLY / HISTORY_PER_PLY)
        + when(node.is_cut_node, 150)
        + when(!static_eval.is_improving, 95)
        + when(node.expects_tactics && candidate.history.is_some(), 120)
        + when(refuted > 2, 80)
        - when(node.is_pv(), 50)
        - when(node.was_pv, 60)
        - when(gives_check, 90)
        - when(node.is_decided(), 150)
        - static_eval.correction * PLY / CORRECTION_PER_PLY;
    (reduction / PLY).clamp(0, node.depth - 2)
}

/// After a reduced search beats alpha: the second goes a ply deeper for a move that beat it by far,
/// and a ply less deep for one that only just did.
pub(super) fn re_search_change(node: Node, score: i32) -> i32 {
    const CLEAR_GAIN: i32 = 55;
    const SLIGHT_GAIN: i32 = 4;
    let gain = score - node.alpha;
    i32::from(node.ply > 0) * (i32::from(gain > CLEAR_GAIN + 2 * node.depth) - i32::from(gain < SLIGHT_GAIN))
}

/// Hindsight: a move was reduced before its position was evaluated. It gets a ply back if it turns out
/// to `gain` something, and loses one more if it costs much.
pub(super) fn hindsight_change(node: Node, reduction: i32, gain: i32) -> i32 {
    const CLEAR_LOSS: i32 = 45;
    i32::from(reduction >= 3 && gain > 0) - i32::from(reduction >= 1 && node.depth >= 2 && gain < -CLEAR_LOSS)
}

/// Roughly the depth to which a quiet move would be searched.
#[inline(always)]
pub(super) fn reduced_depth(node: Node, candidate: Candidate) -> i32 {
    (node.depth - base_reduction(node.depth, candidate.index) / PLY).max(0)
}

/// About 0.8 + ln(depth) × ln(moves) / 2.3 plies.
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
