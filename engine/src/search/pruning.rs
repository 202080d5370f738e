//! The shortcuts that let the search skip lines, and what each of them assumes.
//! Each is named for its technique, and says whether that applies. Margins are in centipawns.

use super::history::PieceTo;
use super::node::{Candidate, Node, StaticEval};
use super::reduction::reduced_depth;
use super::transposition::Entry;
use super::{score, see};
use crate::board::{Move, Position, Role};

/// The evaluation counts most of a sacrifice's gain before it is made; this allows for the rest.
const SACRIFICE_SWING: i32 = 40;
/// Deeper than this, no single move is skipped.
const MAX_PRUNED_DEPTH: i32 = 8;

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
    const MARGIN_PER_PLY: i32 = 48;
    const MARGIN: i32 = 12;
    let plies = node.depth - i32::from(static_eval.is_improving);
    let margin = MARGIN + MARGIN_PER_PLY * plies + static_eval.correction * 5 / 8;
    node.depth <= MAX_DEPTH
        && !score::is_mate(static_eval.estimate)
        && static_eval.estimate - margin >= node.beta
}

/// Null move pruning: if passing still holds beta, so will the best move. That is false in
/// zugzwang, which is common only when a side has nothing but pawns. Returns the depth to try.
#[inline(always)]
pub(super) fn null_move_depth(position: &Position, node: Node, static_eval: StaticEval) -> Option<i32> {
    const LEAD_PER_EXTRA_PLY: i32 = 120;
    let lead = static_eval.estimate - node.beta;
    (node.depth >= 3 && node.is_cut_node && lead >= 0 && position.officers(position.turn()).any())
        .then(|| node.depth - (19 + node.depth) / 4 - (lead / LEAD_PER_EXTRA_PLY).min(3))
}

/// Verified null move pruning: with one piece, zugzwang is still likely, and deep searches must see
/// it with any number. Otherwise no depth would ever find it.
pub(super) fn null_move_needs_verifying(position: &Position, node: Node, null_move_depth: i32) -> bool {
    const DEEP: i32 = 14;
    null_move_depth > 0 && (node.depth >= DEEP || position.officers(position.turn()).len() == 1)
}

/// Razoring: next to the horizon, only a capture can save a position that is far below alpha.
pub(super) fn razoring(node: Node, static_eval: StaticEval) -> bool {
    const MAX_DEPTH: i32 = 3;
    const MARGIN: i32 = 150;
    const MARGIN_PER_PLY_SQUARED: i32 = 120;
    !node.is_decided()
        && node.depth <= MAX_DEPTH
        && static_eval.estimate + MARGIN + MARGIN_PER_PLY_SQUARED * node.depth * node.depth <= node.alpha
}

/// ProbCut: a capture that beats beta by a margin in a much shallower search would beat it in a full
/// one. Returns the score that it must reach.
pub(super) fn probcut_bar(node: Node, static_eval: StaticEval, entry: Option<Entry>) -> Option<i32> {
    const MIN_DEPTH: i32 = 5;
    const MARGIN: i32 = 110;
    const IMPROVING_DISCOUNT: i32 = 35;
    let bar = node.beta + MARGIN - IMPROVING_DISCOUNT * i32::from(static_eval.is_improving);
    (node.depth >= MIN_DEPTH && !score::is_mate(bar) && entry.is_none_or(|entry| entry.score >= bar))
        .then_some(bar)
}

/// No move is skipped on the principal line of a decided game, in a race between mates, in a pawn ending, or until
/// some move is known not to lose by force.
#[inline(always)]
pub(super) fn may_skip_moves(position: &Position, node: Node, best_score: i32) -> bool {
    let needs_every_move =
        node.is_pv() && node.is_decided() || score::is_mate(node.alpha) || score::is_mated(best_score);
    !needs_every_move && position.officers(position.turn()).any()
}

/// Late move pruning: near the horizon, a quiet move this far down the order is not worth a look.
pub(super) fn late_move_pruning(node: Node, static_eval: StaticEval, index: usize) -> bool {
    index as i32 >= (6 + node.depth * node.depth * 6 / 5) / (2 - i32::from(static_eval.is_improving))
}

/// Futility pruning: a quiet move will not lift a position that is far below alpha. Later moves are
/// reduced at least as much, so once one is futile the rest are skipped, checks among them. Returns
/// the most that the move is taken to score.
#[inline(always)]
pub(super) fn futility_pruning(
    position: &Position,
    node: Node,
    static_eval: StaticEval,
    candidate: Candidate,
) -> Option<i32> {
    candidate.history?;
    quiet_ceiling(position, node, static_eval, reduced_depth(node, candidate))
        .filter(|_| !position.checks_directly(candidate.mv))
}

/// The same, known before the quiet moves are generated: next to the horizon, not even a check has
/// time to win anything.
#[inline(always)]
pub(super) fn futility_pruning_of_all_quiets(
    position: &Position,
    node: Node,
    static_eval: StaticEval,
) -> Option<i32> {
    quiet_ceiling(position, node, static_eval, node.depth - 1).filter(|_| node.depth <= 2 && !node.is_pv())
}

/// The most that a quiet move is likely to score at this depth, if that is no more than alpha.
#[inline(always)]
fn quiet_ceiling(position: &Position, node: Node, static_eval: StaticEval, depth: i32) -> Option<i32> {
    const BASE: i32 = 72;
    const PER_PLY: i32 = 54;
    let pawns = position.pieces_of(position.turn(), Role::Pawn);
    let may_sacrifice = position.variant().allows_sacrifice() && (pawns & pawns.beside()).any();
    let ceiling = static_eval.eval + BASE + PER_PLY * depth + if may_sacrifice { SACRIFICE_SWING } else { 0 };
    (depth <= MAX_PRUNED_DEPTH && ceiling <= node.alpha && !position.is_check()).then_some(ceiling)
}

/// History pruning: a quiet move that keeps failing elsewhere will fail here.
#[inline(always)]
pub(super) fn history_pruning(position: &Position, node: Node, candidate: Candidate) -> bool {
    const BAD_HISTORY_PER_PLY: i32 = -7_000;
    candidate.history.is_some_and(|history| history < BAD_HISTORY_PER_PLY * node.depth)
        && reduced_depth(node, candidate) <= MAX_PRUNED_DEPTH
        && !position.is_check()
        && !position.checks_directly(candidate.mv)
}

/// Static exchange evaluation (SEE) pruning: a move that loses much material cannot win it back in a few plies.
#[inline(always)]
pub(super) fn see_pruning(position: &Position, node: Node, candidate: Candidate) -> bool {
    const QUIET_LOSS_PER_PLY_SQUARED: i32 = 34;
    const CAPTURE_LOSS_PER_PLY: i32 = 130;

    let mv = candidate.mv;
    if candidate.history.is_none() {
        return node.depth <= MAX_PRUNED_DEPTH
            && !see::gains_at_least(position, mv, -CAPTURE_LOSS_PER_PLY * node.depth);
    }
    let depth = reduced_depth(node, candidate);
    depth <= MAX_PRUNED_DEPTH
        && candidate.is_exposed
        && see::loses_more_than(position, mv, QUIET_LOSS_PER_PLY_SQUARED * depth * depth)
}

/// Delta pruning: in quiescence, a capture that leaves the score well below alpha is not tried.
/// Returns the most that it is taken to score.
#[inline(always)]
pub(super) fn delta_pruning(position: &Position, mv: Move, eval: i32, alpha: i32) -> Option<i32> {
    const MARGIN: i32 = 150;
    let ceiling = eval + see::gain(position, mv) * 5 / 4 + MARGIN;
    (ceiling <= alpha && !position.checks_directly(mv)).then_some(ceiling)
}

/// Move count pruning in quiescence: each ply past the horizon tries one capture fewer, and in the end
/// only one recapture. Otherwise a board full of queens would have it try every order of taking them.
#[inline(always)]
pub(super) fn quiescence_move_count_pruning(node: Node, tried: i32, last_move: PieceTo, mv: Move) -> bool {
    const CAPTURES_AT_HORIZON: i32 = 6;
    tried >= CAPTURES_AT_HORIZON + node.depth && (tried > 0 || !last_move.is_onto(mv.to()))
}
