//! Quiescence search: at the horizon, captures and promotions are searched until the position is quiet, so
//! that no position is evaluated in the middle of an exchange. A side in check tries its escapes instead.
//!
//! Most positions have dozens of sacrifices, and the evaluation already counts the pawn pairs that allow
//! them. So only sacrifices that give check are tried, and only as the first move past the horizon.

use super::history::HistorySlot;
use super::node::Node;
use super::picker::{MovePicker, Quiets};
use super::transposition::{Bound, Entry};
use super::worker::Worker;
use super::{pruning, score};
use crate::board::Position;
use crate::cpu;

impl Worker<'_> {
    /// Runs the quiescence search, and returns the score for the side to move. The node's depth is 0 at the
    /// horizon, and negative beyond it.
    pub fn quiescence(&mut self, position: &Position, node: Node) -> i32 {
        cpu::dispatch(
            #[inline(always)]
            || self.quiescence_inner(position, node),
        )
    }

    #[inline(always)]
    fn quiescence_inner(&mut self, position: &Position, mut node: Node) -> i32 {
        if let Some(score) = self.begin_node(position, node.ply) {
            return score;
        }
        // The evaluation comes first, to hide the wait for the table's entry.
        let eval = self.evaluate(position, node.ply);
        let entry = self.probe(position, node.ply);
        if let Some(entry) = entry.filter(|entry| entry.allows_cutoff(position, node)) {
            return entry.score;
        }
        // A side that is not in check may "stand pat": decline every capture and keep its static evaluation.
        let stand_pat = eval.map_or(score::mated_at(node.ply), |eval| Entry::estimate(entry, eval));
        if stand_pat >= node.beta {
            let is_exact = eval.is_none() || score::is_mate(node.beta);
            return if is_exact { stand_pat } else { stand_pat.midpoint(node.beta) };
        }
        node.alpha = node.alpha.max(stand_pat);

        let mut result = Entry {
            best: None,
            score: stand_pat,
            depth: 0,
            bound: Bound::Upper,
            was_pv: entry.is_some_and(|entry| entry.was_pv),
        };
        let context = self.context_without_threats(position, node.ply);
        let mut picker = MovePicker::new(entry.and_then(|entry| entry.best), None, context);
        let mut may_sacrifice = node.depth == 0 && eval.is_some() && position.variant().allows_sacrifice();
        if eval.is_some() {
            picker.limit_quiet_moves(Quiets::None);
        }
        for tried in 0.. {
            let history = &self.memory.history;
            let next = match eval {
                Some(eval) => picker.next_good_tactical(
                    position,
                    history,
                    #[inline(always)]
                    |mv| {
                        if pruning::quiescence_move_count_pruning(
                            position,
                            node,
                            tried,
                            context.earlier[0],
                            mv,
                        ) {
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
                if std::mem::take(&mut may_sacrifice) && picker.queue_checking_sacrifices(position) {
                    continue;
                }
                break;
            };
            self.prefetch(position, mv);
            let mut child = position.clone();
            let slot = HistorySlot::of(position, mv, &context.threats);
            self.make_move(position, node.ply, mv, slot, &mut child);
            let score = -self.quiescence(&child, node.child(node.depth - 1));
            self.unmake_move();
            if self.aborted {
                return score::DRAW;
            }
            result.score = result.score.max(score);
            if score > node.alpha {
                node.alpha = score;
                result.best = Some(mv);
            }
            if score >= node.beta {
                result.bound = Bound::Lower;
                break;
            }
            // One escape from check proves that the position is not mate, so the other quiet escapes are
            // skipped.
            if !score::is_mated(score) {
                picker.limit_quiet_moves(Quiets::None);
            }
        }
        self.store(position, node.ply, result);
        result.score
    }
}
