//! Forward pruning: skipping nodes and moves that are unlikely to affect the result.
//!
//! Each function is named for a technique, and decides whether it applies. Margins are in centipawns.

use super::history::PieceTo;
use super::node::{Candidate, Node, StaticEval};
use super::reduction::reduced_depth;
use super::transposition::Entry;
use super::{score, see};
use crate::board::{Move, Position, Role};
use crate::rules::FIFTY_MOVE_PLIES;

/// The extra futility margin for a side that can make a sacrifice. The evaluation already counts most of a
/// sacrifice's gain before it is made, and this covers the rest.
const SACRIFICE_SWING: i32 = 40;
/// Futility, history and SEE pruning apply only up to this depth.
const MAX_PRUNED_DEPTH: i32 = 8;

/// Whether a node may be cut off on the strength of its static evaluation, by reverse futility pruning,
/// razoring, null move pruning or ProbCut.
///
/// A PV node needs an exact score, and a singular extension search must really try the other moves. In check
/// there is no evaluation. When beta is a mate score, or the side to move is far behind, what matters is
/// whether mate is near, and the evaluation cannot see that. Nor can it see a fifty-move draw that falls
/// within the node's depth.
pub(super) fn may_trust_evaluation(position: &Position, node: Node, static_eval: StaticEval) -> bool {
    const FAR_BEHIND: i32 = -700;
    !node.is_pv()
        && node.excluded.is_none()
        && !position.is_check()
        && !score::is_mate(node.beta)
        && static_eval.eval > FAR_BEHIND
        && !is_near_fifty_move_draw(position, node)
}

/// Whether the fifty-move rule could draw the game within the node's depth.
#[inline(always)]
fn is_near_fifty_move_draw(position: &Position, node: Node) -> bool {
    position.halfmove_clock().saturating_add_signed(node.depth) >= FIFTY_MOVE_PLIES
}

/// Reverse futility pruning: if the evaluation is far above beta near the horizon, assume that the opponent
/// cannot recover in the few plies left, and cut the node off.
///
/// The margin grows with the depth and with the evaluation's unreliability. It shrinks when the position is
/// improving.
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

/// Null move pruning: let the side to move pass, and search at a reduced depth. If the score still reaches
/// beta, assume that a real move would too, and cut the node off. Returns the depth of that search, or `None`
/// if it is not worth trying.
///
/// The assumption fails in zugzwang, where every move is worse than passing. Zugzwang is common when a side
/// has only its king and pawns, so that side never passes. The search is tried only where a cutoff is
/// expected and the evaluation already reaches beta, with a margin near the horizon. The larger the lead, the
/// shallower the search.
#[inline(always)]
pub(super) fn null_move_depth(position: &Position, node: Node, static_eval: StaticEval) -> Option<i32> {
    const LEAD_PER_EXTRA_PLY: i32 = 120;
    const MARGIN: i32 = 50;
    const DISCOUNT_PER_PLY: i32 = 5;
    let lead = static_eval.estimate - node.beta;
    let margin = (MARGIN - DISCOUNT_PER_PLY * node.depth).max(0);
    (node.depth >= 3 && node.is_cut_node && lead >= margin && position.non_pawn_pieces(position.turn()).any())
        .then(|| node.depth - (19 + node.depth) / 4 - (lead / LEAD_PER_EXTRA_PLY).min(3))
}

/// Whether a null move cutoff must be confirmed by a search of the real moves.
///
/// Zugzwang is still likely for a side with only one piece besides its king and pawns. Deep searches verify
/// with any material, since otherwise a zugzwang could stay hidden at every depth.
pub(super) fn null_move_needs_verifying(position: &Position, node: Node, null_move_depth: i32) -> bool {
    const DEEP: i32 = 14;
    null_move_depth > 0 && (node.depth >= DEEP || position.non_pawn_pieces(position.turn()).len() == 1)
}

/// Razoring: if the evaluation is far below alpha near the horizon, assume that only a capture can help, and
/// go straight to the quiescence search. A decided game is exempt, since a quiet move may lead to mate.
pub(super) fn razoring(node: Node, static_eval: StaticEval) -> bool {
    const MAX_DEPTH: i32 = 3;
    const MARGIN: i32 = 150;
    const MARGIN_PER_PLY_SQUARED: i32 = 120;
    !node.is_decided()
        && node.depth <= MAX_DEPTH
        && static_eval.estimate + MARGIN + MARGIN_PER_PLY_SQUARED * node.depth * node.depth <= node.alpha
}

/// ProbCut: if a capture beats beta by a margin in a much shallower search, assume that it would beat beta in
/// a full search, and cut the node off. Returns the raised beta that the capture must reach.
///
/// Returns `None` at low depths, where little would be saved, and when the table's score is already below the
/// raised beta. With no entry in the table, the evaluation must reach beta.
pub(super) fn probcut_beta(node: Node, static_eval: StaticEval, entry: Option<Entry>) -> Option<i32> {
    const MIN_DEPTH: i32 = 5;
    const MARGIN: i32 = 110;
    const IMPROVING_DISCOUNT: i32 = 35;
    let raised_beta = node.beta + MARGIN - IMPROVING_DISCOUNT * i32::from(static_eval.is_improving);
    (node.depth >= MIN_DEPTH
        && !score::is_mate(raised_beta)
        && entry.map_or(static_eval.eval >= node.beta, |entry| entry.score >= raised_beta))
    .then_some(raised_beta)
}

/// Whether any of a node's remaining moves may be pruned.
///
/// Every move is searched where pruning could hide a mate: in a PV node of a decided game, when alpha is a
/// mate score, and until some move is known to avoid being mated. Every move is also searched for a side with
/// only its king and pawns, where one quiet move often decides the game, and near a fifty-move draw, which any
/// quiet move may reach.
#[inline(always)]
pub(super) fn may_skip_moves(position: &Position, node: Node, best_score: i32) -> bool {
    let needs_every_move =
        node.is_pv() && node.is_decided() || score::is_mate(node.alpha) || score::is_mated(best_score);
    !needs_every_move
        && position.non_pawn_pieces(position.turn()).any()
        && !is_near_fifty_move_draw(position, node)
}

/// Late move pruning: near the horizon, assume that the quiet moves late in the order are no better than the
/// earlier ones, and skip them. Twice as many moves are tried when the position is improving.
pub(super) fn late_move_pruning(node: Node, static_eval: StaticEval, index: usize) -> bool {
    index as i32 >= (6 + node.depth * node.depth * 6 / 5) / (2 - i32::from(static_eval.is_improving))
}

/// Futility pruning: if the evaluation is far below alpha, assume that a quiet move cannot make up the
/// difference, and skip it. Returns the highest score that the move is assumed to reach, or `None` if it must
/// be searched.
///
/// A good history widens the margin, and a poor one narrows it. A move that gives direct check is not judged
/// futile. Later moves are reduced at least as much and have poorer histories, so once one move is futile the
/// caller skips the remaining quiet moves.
#[inline(always)]
pub(super) fn futility_pruning(
    position: &Position,
    node: Node,
    static_eval: StaticEval,
    candidate: Candidate,
) -> Option<i32> {
    const HISTORY_PER_CENTIPAWN: i32 = 400;
    if !candidate.is_quiet() {
        return None;
    }
    let hope = static_eval.eval + candidate.history / HISTORY_PER_CENTIPAWN;
    futility_value(position, node, hope, reduced_depth(node, candidate))
        .filter(|_| !position.checks_directly(candidate.mv))
}

/// Futility pruning of a capture that loses material in the exchange: skip it if the evaluation would stay far
/// below alpha even with a share of the captured piece.
#[inline(always)]
pub(super) fn losing_capture_is_futile(
    position: &Position,
    node: Node,
    static_eval: StaticEval,
    candidate: Candidate,
) -> bool {
    const MAX_DEPTH: i32 = 5;
    !candidate.is_quiet()
        && node.depth <= MAX_DEPTH
        && futility_value(
            position,
            node,
            static_eval.eval + see::gain(position, candidate.mv) / 4,
            node.depth,
        )
        .is_some()
        && !position.checks_directly(candidate.mv)
        && !see::gains_at_least(position, candidate.mv, 0)
}

/// Futility pruning of all the quiet moves at once, which saves generating them. It applies only in the last
/// two plies before the horizon, where not even a check has time to win anything.
#[inline(always)]
pub(super) fn futility_pruning_of_all_quiets(
    position: &Position,
    node: Node,
    static_eval: StaticEval,
) -> Option<i32> {
    futility_value(position, node, static_eval.eval, node.depth - 1)
        .filter(|_| node.depth <= 2 && !node.is_pv())
}

/// The highest score that a quiet move is likely to reach at this depth. Returns `None` if that could beat
/// alpha, or if the depth or a check makes the estimate unsafe.
#[inline(always)]
fn futility_value(position: &Position, node: Node, eval: i32, depth: i32) -> Option<i32> {
    const BASE: i32 = 72;
    const PER_PLY: i32 = 54;
    let pawns = position.pieces_of(position.turn(), Role::Pawn);
    let may_sacrifice = position.variant().allows_sacrifice() && (pawns & pawns.beside()).any();
    let ceiling = eval + BASE + PER_PLY * depth + if may_sacrifice { SACRIFICE_SWING } else { 0 };
    (depth <= MAX_PRUNED_DEPTH && ceiling <= node.alpha && !position.is_check()).then_some(ceiling)
}

/// History pruning: assume that a quiet move with a very poor history score will fail here too, and skip it.
/// Checks and escapes from check are always searched.
#[inline(always)]
pub(super) fn history_pruning(position: &Position, node: Node, candidate: Candidate) -> bool {
    const BAD_HISTORY_PER_PLY: i32 = -7_000;
    candidate.is_quiet()
        && candidate.history < BAD_HISTORY_PER_PLY * node.depth
        && reduced_depth(node, candidate) <= MAX_PRUNED_DEPTH
        && !position.is_check()
        && !position.checks_directly(candidate.mv)
}

/// Static exchange evaluation (SEE) pruning: if a move loses material in the exchange on its destination,
/// assume that the few plies left cannot win it back, and skip it. The loss that is tolerated grows with the
/// depth.
#[inline(always)]
pub(super) fn see_pruning(position: &Position, node: Node, candidate: Candidate) -> bool {
    const QUIET_LOSS_PER_PLY_SQUARED: i32 = 34;
    const CAPTURE_LOSS_PER_PLY: i32 = 130;

    let mv = candidate.mv;
    if !candidate.is_quiet() {
        return node.depth <= MAX_PRUNED_DEPTH
            && !see::gains_at_least(position, mv, -CAPTURE_LOSS_PER_PLY * node.depth);
    }
    let depth = reduced_depth(node, candidate);
    depth <= MAX_PRUNED_DEPTH
        && candidate.is_exposed
        && see::loses_more_than(position, mv, QUIET_LOSS_PER_PLY_SQUARED * depth * depth)
}

/// Delta pruning: in the quiescence search, skip a capture if the material that it wins, plus a margin, still
/// leaves the score at or below alpha. Direct checks are always searched. Returns the highest score that the
/// capture is assumed to reach, or `None` if it must be searched.
#[inline(always)]
pub(super) fn delta_pruning(position: &Position, mv: Move, eval: i32, alpha: i32) -> Option<i32> {
    const MARGIN: i32 = 150;
    let ceiling = eval + see::gain(position, mv) * 5 / 4 + MARGIN;
    (ceiling <= alpha && !position.checks_directly(mv)).then_some(ceiling)
}

/// Move count pruning in the quiescence search: after the two best captures, only recaptures and checks are
/// tried.
///
/// Each ply past the horizon also tries one capture fewer of any kind, until only a single recapture is
/// allowed. Without that, a board full of queens would have the search try every order of capturing them.
#[inline(always)]
pub(super) fn quiescence_move_count_pruning(
    position: &Position,
    node: Node,
    tried: i32,
    last_move: PieceTo,
    mv: Move,
) -> bool {
    const ORDINARY_CAPTURES: i32 = 2;
    const CAPTURES_AT_HORIZON: i32 = 6;
    let is_recapture = last_move.is_onto(mv.to());
    if tried >= CAPTURES_AT_HORIZON + node.depth {
        tried > 0 || !is_recapture
    } else {
        tried >= ORDINARY_CAPTURES && !is_recapture && !position.checks_directly(mv)
    }
}
