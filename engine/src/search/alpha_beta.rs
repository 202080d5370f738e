//! The main search: minimax in its negamax form, with alpha-beta pruning.

use arrayvec::ArrayVec;

use super::extension::Singularity;
use super::node::{Candidate, Node, StaticEval};
use super::picker::Picker;
use super::pruning;
use super::score::{self, INFINITY};
use super::transposition::{Bound, Entry};
use super::worker::Worker;
use crate::board::{Move, Position};
use crate::cpu;

/// How many failed moves are remembered for a penalty in the history tables.
const MAX_FAILURES: usize = 32;

impl Worker<'_> {
    /// The score of a position for the side to move. Outside the window, it is only a bound.
    #[inline(always)]
    pub fn alpha_beta(&mut self, position: &Position, node: Node) -> i32 {
        if node.depth <= 0 {
            return self.quiescence(position, Node { depth: 0, ..node });
        }
        self.search_node(position, node)
    }

    fn search_node(&mut self, position: &Position, node: Node) -> i32 {
        cpu::dispatch(
            #[inline(always)]
            || self.answer_or_search(position, node),
        )
    }

    /// Tries each way of scoring the position without its moves, cheapest first.
    #[inline(always)]
    fn answer_or_search(&mut self, position: &Position, mut node: Node) -> i32 {
        if let Some(score) = self.open_node(position, node.ply) {
            return score;
        }

        // Mate distance pruning: nothing here can beat a mate already found nearer the root.
        if score::mated_at(node.ply) >= node.beta {
            return node.beta;
        } else if -score::mated_at(node.ply + 1) <= node.alpha {
            return node.alpha;
        }

        let (static_eval, entry) = self.evaluate_and_probe(position, node);
        if let Some(entry) = entry.filter(|entry| entry.depth >= node.depth && entry.settles(node)) {
            return entry.score;
        }

        if pruning::may_trust_evaluation(position, node, static_eval) {
            if pruning::reverse_futility_pruning(node, static_eval) {
                return static_eval.estimate.midpoint(node.beta);
            }
            if let Some(score) = self.null_move_pruning(position, node, static_eval) {
                return score;
            }
        }
        if node.excluded.is_none()
            && pruning::internal_iterative_reduction(node, entry.and_then(|entry| entry.best))
        {
            node.depth -= 1;
        }
        self.search_moves(position, node, static_eval, entry)
    }

    #[inline(always)]
    fn null_move_pruning(&mut self, position: &Position, node: Node, static_eval: StaticEval) -> Option<i32> {
        let [last_move, _] = self.context(node.ply);
        let depth = pruning::null_move_depth(position, node, static_eval).filter(|_| !last_move.is_none())?;
        let child = self.enter_null_move(position, node.ply);
        let score = -self.alpha_beta(&child, node.child(depth));
        self.leave();
        // A mate found by passing is not a real one.
        (score >= node.beta).then_some(if score::is_mate(score) { node.beta } else { score })
    }

    #[inline(always)]
    fn search_moves(
        &mut self,
        position: &Position,
        mut node: Node,
        static_eval: StaticEval,
        entry: Option<Entry>,
    ) -> i32 {
        let (ply, context) = (node.ply, self.context(node.ply));
        let table_move = entry.and_then(|entry| entry.best);
        let mut picker = Picker::new(table_move, self.memory.frames[ply].killer, context);
        let mut result = Entry { best: None, score: -INFINITY, depth: node.depth, bound: Bound::AtMost };
        let mut failures = ArrayVec::<Move, MAX_FAILURES>::new();
        let mut seen = 0;
        self.memory.frames[ply + 1].killer = None;

        while let Some(mv) = picker.next(position, &self.memory.history) {
            if Some(mv) == node.excluded {
                continue;
            }
            self.prepare(position, mv);
            let candidate = self.candidate(position, mv, seen, context);
            seen += 1;

            if pruning::may_skip_moves(position, node, result.score) {
                let is_futile = pruning::futility_pruning(position, node, static_eval, candidate);
                if is_futile || pruning::late_move_pruning(node, static_eval, candidate.index) {
                    picker.skip_quiet_moves();
                }
                if is_futile
                    || !picker.gave_good_tactical()
                        && (pruning::history_pruning(position, node, candidate)
                            || pruning::see_pruning(position, node, candidate))
                {
                    continue;
                }
            }

            let extension = match entry
                .filter(|_| Some(mv) == table_move)
                .map(|e| self.singular_extension(position, node, e))
            {
                Some(Singularity::Cutoff(score)) => return score,
                Some(Singularity::Extend(plies)) => plies,
                None => 0,
            };
            let score = self.search_move(position, node, static_eval.is_improving, candidate, extension);
            if self.aborted {
                return score::DRAW;
            }

            result.score = result.score.max(score);
            if score > node.alpha {
                (result.best, result.bound) = (Some(mv), Bound::Exact);
                if node.is_pv() {
                    self.update_pv(ply, mv);
                }
                if score >= node.beta {
                    result.bound = Bound::AtLeast;
                    self.memory.history.learn(position, context, node.depth, mv, &failures);
                    if candidate.history.is_some() {
                        self.memory.frames[ply].killer = Some(mv);
                    }
                    break;
                }
                node.alpha = score;
            } else if !failures.is_full() {
                failures.push(mv);
            }
            if pruning::may_skip_moves(position, node, result.score)
                && pruning::futility_pruning_of_all_quiets(position, node, static_eval)
            {
                picker.skip_quiet_moves();
            }
        }

        match (seen, node.excluded) {
            (0, Some(_)) => node.alpha,
            (0, None) if position.is_check() => score::mated_at(ply),
            (0, None) => score::DRAW,
            (_, Some(_)) => result.score,
            (_, None) => {
                self.update_correction_history(position, static_eval, result);
                self.store(position, ply, result);
                result.score
            }
        }
    }

    /// Principal variation search: the first move is expected to be best. Each later one is proved
    /// worse by a narrow, reduced search, and is searched in full only if that proof fails.
    #[inline(always)]
    pub fn search_move(
        &mut self,
        position: &Position,
        node: Node,
        is_improving: bool,
        candidate: Candidate,
        extension: i32,
    ) -> i32 {
        let depth = node.depth - 1 + extension;
        let mut child = position.clone();
        self.enter(position, node.ply, candidate.mv, &mut child);
        let mut score = node.alpha + 1;
        if candidate.index > 0 {
            let reduction = pruning::late_move_reduction(node, is_improving, candidate, child.is_check());
            if reduction > 0 {
                score = -self.alpha_beta(
                    &child,
                    Node { is_cut_node: true, ..node.null_window_child(depth - reduction) },
                );
            }
            if score > node.alpha {
                score = -self.alpha_beta(&child, node.null_window_child(depth));
            }
        }
        if candidate.index == 0 || score > node.alpha && node.is_pv() {
            score = -self.alpha_beta(&child, node.child(depth));
        }
        self.leave();
        score
    }

    /// Feeds correction history, when the score shows that the evaluation itself was wrong: not
    /// when a capture or a check explains the gap, or the score is a bound on the wrong side.
    #[inline(always)]
    fn update_correction_history(&mut self, position: &Position, static_eval: StaticEval, result: Entry) {
        let is_quiet = !position.is_check() && result.best.is_none_or(|mv| !position.is_tactical(mv));
        if is_quiet && !score::is_mate(result.score) && result.contradicts(static_eval.eval) {
            self.memory.correction.learn(position, result.depth, result.score - static_eval.eval);
        }
    }
}
