//! What a node tells the history tables, besides which of its moves was best.

use super::history::{self, Context};
use super::node::{Node, StaticEval};
use super::transposition::Entry;
use super::worker::Worker;
use super::{reduction, score};
use crate::board::Position;

impl Worker<'_> {
    /// What the last move did to the evaluation goes into its history. Returns the plies by which its
    /// reduction should be changed.
    #[inline(always)]
    pub fn judge_last_move(&mut self, node: Node) -> i32 {
        const BONUS_PER_CENTIPAWN: i32 = 12;
        const MAX_BONUS: i32 = 1_000;
        /// The side to move is worth about this much more, so a move that loses no more is a fair one.
        const TEMPO: i32 = 18;
        let parent = &self.memory.frames[node.ply - 1];
        let here = &self.memory.frames[node.ply];
        let Some(gain) = parent.eval.zip(here.eval).map(|(before, after)| -after - before) else { return 0 };
        let bonus = (BONUS_PER_CENTIPAWN * (gain + TEMPO)).clamp(-MAX_BONUS, MAX_BONUS);
        self.memory.history.record_quiet(parent.slot, bonus);
        reduction::hindsight_change(node, parent.reduction, gain)
    }

    /// No reply was good enough, though one was expected to be, so the move that led here was a good one.
    #[inline(always)]
    pub fn reward_last_move(&mut self, node: Node) {
        let slot = self.memory.frames[node.ply - 1].slot;
        let earlier = self.earlier_moves(node.ply - 1);
        if slot.is_quiet() && node.excluded.is_none() {
            self.memory.history.record_quiet(slot, history::bonus(node.depth));
            self.memory.history.record_continuation(slot, earlier, history::bonus(node.depth) * 3 / 4);
        }
    }

    /// Feeds correction history, when the score shows that the evaluation itself was wrong: not
    /// when a capture or a check explains the gap, or the score is a bound on the wrong side.
    #[inline(always)]
    pub fn update_correction_history(
        &mut self,
        position: &Position,
        context: &Context,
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

/// A best move teaches more if the position looked too poor for it, and if it beat beta by far.
/// Returns the plies of depth that this is worth.
#[inline(always)]
pub(super) fn surprise(position: &Position, node: Node, static_eval: StaticEval, score: i32) -> i32 {
    const FAR: i32 = 50;
    i32::from(!position.is_check() && static_eval.eval <= node.alpha) + i32::from(score > node.beta + FAR)
}
