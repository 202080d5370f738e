//! Quiescence search: at the horizon, captures are played out so that no exchange is judged halfway.
//!
//! Most positions have dozens of sacrifices, and the evaluation already counts the pawn pairs behind
//! them. So only those that give check are tried, and only as the first move past the horizon.

use super::node::Node;
use super::picker::Picker;
use super::table::{Bound, Entry};
use super::worker::Worker;
use super::{pruning, score};
use crate::board::Position;
use crate::cpu;

impl Worker<'_> {
    /// The node's depth is 0 at the horizon, and negative beyond it.
    pub fn quiescence(&mut self, position: &Position, node: Node) -> i32 {
        cpu::dispatch(
            #[inline(always)]
            || self.settle_captures(position, node),
        )
    }

    #[inline(always)]
    fn settle_captures(&mut self, position: &Position, mut node: Node) -> i32 {
        if let Some(score) = self.open_node(position, node.ply) {
            return score;
        }
        let entry = self.probe(position, node.ply);
        if let Some(entry) = entry.filter(|entry| entry.settles(node)) {
            return entry.score;
        }

        let outlook = self.assess(position, node.ply, entry);
        // Out of check, a side may "stand pat": decline every capture and keep its evaluation.
        let floor = if position.is_check() { score::mated_at(node.ply) } else { outlook.estimate };
        let mut result =
            Entry { best: None, score: floor, eval: outlook.raw, depth: 0, bound: Bound::AtMost };
        if floor >= node.beta {
            if entry.is_none() {
                self.store(position, node.ply, Entry { bound: Bound::AtLeast, ..result });
            }
            return floor;
        }
        node.alpha = node.alpha.max(floor);

        let mut picker = Picker::all(entry.and_then(|entry| entry.best), None, self.context(node.ply));
        if !position.is_check() {
            picker.keep_only_forcing_moves(node.depth == 0);
        }
        while let Some(mv) = picker.next(position, &self.memory.history) {
            if !position.is_check() && pruning::cannot_reach_alpha(position, mv, outlook.eval, node.alpha) {
                continue;
            }
            let child = self.enter(position, node.ply, mv);
            let score = -self.quiescence(&child, node.child(node.depth - 1));
            self.leave();
            if self.aborted {
                return score::DRAW;
            }
            result.score = result.score.max(score);
            if score > node.alpha {
                (node.alpha, result.best) = (score, Some(mv));
            }
            if score >= node.beta {
                result.bound = Bound::AtLeast;
                break;
            }
            // One escape from check shows that it is not mate; other quiet ones add little.
            if position.is_check() && !score::is_mated(score) {
                picker.skip_quiet_moves();
            }
        }
        self.store(position, node.ply, result);
        result.score
    }
}
