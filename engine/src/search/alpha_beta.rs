//! The main search: minimax in its negamax form, with alpha-beta pruning.

use arrayvec::ArrayVec;

use super::extension::Singularity;
use super::history::{Context, Slot};
use super::node::{Candidate, Node, StaticEval};
use super::picker::{Picker, Quiets};
use super::score::{self, INFINITY};
use super::threats::Threats;
use super::transposition::{Bound, Entry};
use super::worker::Worker;
use super::{learning, pruning, reduction, see};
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
        if let Some(entry) = entry.filter(|entry| entry.depth >= node.depth && entry.settles(position, node))
        {
            return entry.score;
        }

        let table_move = entry.and_then(|entry| entry.best);
        if node.excluded.is_none() {
            node.was_pv = node.is_pv() || entry.is_some_and(|entry| entry.was_pv);
            node.expects_tactics = table_move.is_some_and(|mv| position.is_tactical(mv));
            node.depth += self.judge_last_move(node);
        }

        if pruning::may_trust_evaluation(position, node, static_eval) {
            if pruning::reverse_futility_pruning(node, static_eval) {
                return static_eval.estimate.midpoint(node.beta);
            } else if pruning::razoring(node, static_eval) && !self.gave_check(node) {
                return self.quiescence(position, Node { depth: 0, ..node });
            } else if let Some(score) = self.null_move_pruning(position, node, static_eval) {
                return score;
            } else if let Some(bar) = pruning::probcut_bar(node, static_eval, entry)
                && let Some(score) = self.probcut(position, node, bar, bar - static_eval.eval)
            {
                return score;
            }
        }
        if node.excluded.is_none() && reduction::internal_iterative_reduction(node, table_move) {
            node.depth -= 1;
        }
        self.search_moves(position, node, static_eval, entry)
    }

    #[inline(always)]
    fn null_move_pruning(&mut self, position: &Position, node: Node, static_eval: StaticEval) -> Option<i32> {
        let [last_move, _] = self.earlier_moves(node.ply);
        let depth = pruning::null_move_depth(position, node, static_eval).filter(|_| !last_move.is_none())?;
        let score = self.search_null_move(position, node, depth);
        if score < node.beta
            || pruning::null_move_needs_verifying(position, node, depth)
                && self.verify_null_move(position, Node { depth, ..node }, static_eval) < node.beta
        {
            return None;
        }
        // A mate found by passing is not a real one.
        Some(if score::is_mate(score) { node.beta } else { score })
    }

    /// The null move's shallow search again, but with the real moves.
    #[cold]
    fn verify_null_move(&mut self, position: &Position, node: Node, static_eval: StaticEval) -> i32 {
        cpu::dispatch(
            #[inline(always)]
            || self.search_moves(position, node, static_eval, None),
        )
    }

    /// Looks for a capture that gains at least `gain` and then reaches `bar`.
    #[cold]
    fn probcut(&mut self, position: &Position, node: Node, bar: i32, gain: i32) -> Option<i32> {
        const REDUCTION: i32 = 4;
        let context = Context { earlier: self.earlier_moves(node.ply), threats: Threats::default() };
        let mut picker = Picker::new(None, None, context);
        let raised = Node { alpha: bar - 1, beta: bar, ..node };
        while let Some(mv) =
            picker.next_forcing(position, &self.memory.history, |mv| see::gains_at_least(position, mv, gain))
        {
            let mut child = position.clone();
            self.enter(position, node.ply, mv, Slot::of(position, mv, &context.threats), &mut child);
            let mut score = -self.quiescence(&child, raised.child(0));
            if score >= bar {
                score = -self.alpha_beta(&child, raised.child(node.depth - REDUCTION));
            }
            self.leave();
            if score >= bar && !self.aborted {
                let depth = node.depth - REDUCTION + 1;
                self.store(
                    position,
                    node.ply,
                    Entry { best: Some(mv), score, depth, bound: Bound::AtLeast, was_pv: node.was_pv },
                );
                return Some(if score::is_mate(score) { score } else { score - bar + node.beta });
            }
        }
        None
    }

    #[inline(always)]
    fn search_moves(
        &mut self,
        position: &Position,
        mut node: Node,
        static_eval: StaticEval,
        entry: Option<Entry>,
    ) -> i32 {
        let ply = node.ply;
        let context = self.context(position, node.ply);
        let table_move = entry.and_then(|entry| entry.best);
        let mut picker = Picker::new(table_move, self.memory.frames[ply].killer, context);
        let mut result = Entry {
            best: None,
            score: -INFINITY,
            depth: node.depth,
            bound: Bound::AtMost,
            was_pv: node.was_pv,
        };
        let mut failures = ArrayVec::<Move, MAX_FAILURES>::new();
        let mut seen = 0;
        let gave_check = self.gave_check(node);
        let spared = if gave_check { Quiets::Checks } else { Quiets::None };
        self.memory.frames[ply + 1].killer = None;
        self.memory.frames[ply + 2].cutoffs = 0;

        while let Some(mv) = picker.next(position, &self.memory.history) {
            if Some(mv) == node.excluded {
                continue;
            }
            let candidate = self.candidate(position, mv, seen, &context);
            seen += 1;

            let checks_again = gave_check && position.checks_directly(mv);
            if !checks_again && pruning::may_skip_moves(position, node, result.score) {
                let ceiling = pruning::futility_pruning(position, node, static_eval, candidate);
                let is_futile = ceiling.is_some();
                result.score = result.score.max(ceiling.unwrap_or(-INFINITY));
                if is_futile || pruning::late_move_pruning(node, static_eval, candidate.index) {
                    picker.limit_quiet_moves(spared);
                }
                if is_futile
                    || !picker.gave_good_tactical()
                        && (pruning::history_pruning(position, node, candidate)
                            || pruning::see_pruning(position, node, candidate))
                {
                    continue;
                }
            }

            self.prepare(position, mv);
            let extension = match entry
                .filter(|_| Some(mv) == table_move)
                .map(|e| self.singular_extension(position, node, e))
            {
                Some(Singularity::Cutoff(score)) => return score,
                Some(Singularity::Extend(plies)) => plies,
                None => 0,
            };
            let score = self.search_move(position, node, static_eval, candidate, extension);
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
                    self.memory.frames[ply].cutoffs += 1;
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
                && let Some(ceiling) = pruning::futility_pruning_of_all_quiets(position, node, static_eval)
            {
                result.score = result.score.max(ceiling);
                picker.limit_quiet_moves(spared);
            }
        }

        match result.best {
            Some(best) => {
                let depth = node.depth + learning::surprise(position, node, static_eval, result.score);
                self.memory.history.learn(position, &context, depth, best, &failures);
            }
            None if node.is_cut_node || node.is_pv() => self.reward_last_move(node),
            None => {}
        }
        match (seen, node.excluded) {
            (0, Some(_)) => node.alpha,
            (0, None) if position.is_check() => score::mated_at(ply),
            (0, None) => score::DRAW,
            (_, Some(_)) => result.score,
            (_, None) => {
                self.update_correction_history(position, &context, static_eval, result);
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
        static_eval: StaticEval,
        candidate: Candidate,
        extension: i32,
    ) -> i32 {
        let mut child = position.clone();
        self.enter(position, node.ply, candidate.mv, candidate.slot, &mut child);
        let is_forcing = extension == 0 && self.one_reply_extension(&child, node);
        let mut depth = node.depth - 1 + extension + i32::from(is_forcing);
        let mut score = node.alpha + 1;
        if candidate.index > 0 {
            let refuted = self.memory.frames[node.ply + 1].cutoffs;
            let is_attacking = child.is_check() && (node.ply == 0 || self.gave_check(node));
            let plies = if is_attacking {
                0
            } else {
                reduction::late_move_reduction(node, static_eval, candidate, child.is_check(), refuted)
            };
            let reduced = depth - plies;
            if plies > 0 {
                self.memory.frames[node.ply].reduction = plies;
                score =
                    -self.alpha_beta(&child, Node { is_cut_node: true, ..node.null_window_child(reduced) });
                self.memory.frames[node.ply].reduction = 0;
                depth += reduction::re_search_change(node, score);
            }
            if score > node.alpha && (plies == 0 || depth > reduced) {
                score = -self.alpha_beta(&child, node.null_window_child(depth));
            }
        }
        if candidate.index == 0 || score > node.alpha && node.is_pv() {
            score = -self.alpha_beta(&child, node.child(depth));
        }
        self.leave();
        score
    }

    /// Whether the mover's last move was a check. A mating attack is mostly a run of checks, and the
    /// material that it gives up makes each of them look futile. So they are neither pruned nor reduced.
    #[inline(always)]
    fn gave_check(&self, node: Node) -> bool {
        self.memory.frames[node.ply - 1].eval.is_none()
    }
}
