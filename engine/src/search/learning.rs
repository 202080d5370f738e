//! Updates to the history tables, other than the bonus for a node's best move.

use super::history::{self, HistoryContext};
use super::node::{Node, StaticEval};
use super::transposition::Entry;
use super::worker::Worker;
use super::{reduction, score};
use crate::board::Position;

impl Worker<'_> {
    /// Gives the opponent's last move a history bonus or penalty, by how much it changed the static
    /// evaluation. Returns the change to this node's depth from [`reduction::hindsight_adjustment`].
    #[inline(always)]
    pub fn learn_from_eval_change(&mut self, node: Node) -> i32 {
        const BONUS_PER_CENTIPAWN: i32 = 12;
        const MAX_BONUS: i32 = 1_000;
        /// Any move hands the turn to the opponent, which costs about this much. The bonus allows for that.
        const TEMPO: i32 = 18;
        let parent = &self.memory.frames[node.ply - 1];
        let here = &self.memory.frames[node.ply];
        let Some(gain) = parent.eval.zip(here.eval).map(|(before, after)| -after - before) else { return 0 };
        let bonus = (BONUS_PER_CENTIPAWN * (gain + TEMPO)).clamp(-MAX_BONUS, MAX_BONUS);
        self.memory.history.record_quiet(parent.slot, bonus);
        reduction::hindsight_adjustment(node, parent.reduction, gain)
    }

    /// Rewards the opponent's last move when no reply beat alpha at a node where one was expected to.
    #[inline(always)]
    pub fn reward_last_move(&mut self, node: Node) {
        let slot = self.memory.frames[node.ply - 1].slot;
        let earlier = self.earlier_moves(node.ply - 1);
        if slot.is_quiet() && node.excluded.is_none() {
            self.memory.history.record_quiet(slot, history::bonus(node.depth));
            self.memory.history.record_continuation(slot, earlier, history::bonus(node.depth) * 3 / 4);
        }
    }

    /// Updates the correction history if the search result shows that the static evaluation was wrong.
    ///
    /// A result shows nothing if a check, a capture or a mate explains the difference, or if it is a bound
    /// that the evaluation already satisfies.
    #[inline(always)]
    pub fn update_correction_history(
        &mut self,
        position: &Position,
        context: &HistoryContext,
        static_eval: StaticEval,
        result: Entry,
    ) {
        let is_quiet = !position.is_check() && result.best.is_none_or(|mv| !position.is_tactical(mv));
        if is_quiet && !score::is_mate(result.score) && result.contradicts(static_eval.eval) {
            self.memory.correction.learn(
                position,
                context.earlier,
                result.depth,
                result.score - static_eval.eval,
            );
        }
    }
}

/// The plies to add to the depth when working out a best move's history bonus. A surprising move earns more:
/// one ply if the evaluation was no better than alpha, and one if the move beat beta by a wide margin.
#[inline(always)]
pub(super) fn extra_bonus_depth(position: &Position, node: Node, static_eval: StaticEval, score: i32) -> i32 {
    const WIDE_MARGIN: i32 = 50;
    i32::from(!position.is_check() && static_eval.eval <= node.alpha)
        + i32::from(score > node.beta + WIDE_MARGIN)
}
