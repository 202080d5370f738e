//! Quiescence search: at the horizon, captures are played out so that no exchange is judged halfway.
//!
//! Most positions have dozens of sacrifices, and the evaluation already counts the pawn pairs behind
//! them. So only those that give check are tried, and only as the first move past the horizon.

use super::history::{Context, Slot};
use super::node::Node;
use super::picker::{Picker, Quiets};
use super::threats::Threats;
use super::transposition::{Bound, Entry};
use super::worker::Worker;
use super::{pruning, score};
use crate::board::Position;
use crate::cpu;

impl Worker<'_> {
    /// The node's depth is 0 at the horizon, and negative beyond it.
    pub fn quiescence(&mut self, position: &Position, node: Node) -> i32 {
        cpu::dispatch(
            #[inline(always)]
            || self.quiescence_node(position, node),
        )
    }

    #[inline(always)]
    fn quiescence_node(&mut self, position: &Position, mut node: Node) -> i32 {
        if let Some(score) = self.open_node(position, node.ply) {
            return score;
        }
        // Out of check, a side may "stand pat": decline every capture and keep its evaluation.
        let eval = self.evaluate(position, node.ply);
        if let Some(eval) = eval.filter(|&eval| eval >= node.beta) {
            return if score::is_mate(node.beta) { eval } else { eval.midpoint(node.beta) };
        }
        // Past the horizon, the table seldom saves as much work as waiting for it costs.
        let is_at_horizon = node.depth == 0;
        let entry = is_at_horizon.then(|| self.probe(position, node.ply)).flatten();
        if let Some(entry) = entry.filter(|entry| entry.settles(position, node)) {
            return entry.score;
        }
        let floor = eval.unwrap_or(score::mated_at(node.ply));
        if floor >= node.beta {
            return floor;
        }
        node.alpha = node.alpha.max(floor);

        let mut result = Entry {
            best: None,
            score: floor,
            depth: 0,
            bound: Bound::AtMost,
            was_pv: entry.is_some_and(|entry| entry.was_pv),
        };
        // Only quiet moves are judged by the threats, and few are tried here.
        let context = Context { earlier: self.earlier_moves(node.ply), threats: Threats::default() };
        let mut picker = Picker::new(entry.and_then(|entry| entry.best), None, context);
        let mut may_sacrifice = is_at_horizon && eval.is_some() && position.variant().allows_sacrifice();
        if eval.is_some() {
            picker.limit_quiet_moves(Quiets::None);
        }
        for tried in 0.. {
            let history = &self.memory.history;
            let next = match eval {
                Some(eval) => picker.next_forcing(
                    position,
                    history,
                    #[inline(always)]
                    |mv| {
                        if pruning::quiescence_move_count_pruning(node, tried, context.earlier[0], mv) {
                            return false;
                        }
                        let ceiling = pruning::delta_pruning(position, mv, eval, node.alpha);
                        result.score = ceiling.map_or(result.score, |ceiling| result.score.max(ceiling));
                        ceiling.is_none()
                    },
                ),
                None => picker.next(position, history),
            };
            let Some(mv) = next else {
                if std::mem::take(&mut may_sacrifice) && picker.add_sacrifices_near_king(position) {
                    continue;
                }
                break;
            };
            self.prepare_evaluation(position, mv);
            let mut child = position.clone();
            self.enter(position, node.ply, mv, Slot::of(position, mv, &context.threats), &mut child);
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
            if !score::is_mated(score) {
                picker.limit_quiet_moves(Quiets::None);
            }
        }
        if is_at_horizon {
            self.store(position, node.ply, result);
        }
        result.score
    }
}
