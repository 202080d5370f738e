//! The main search: minimax in its negamax form, with alpha-beta pruning.
//!
//! Every score is from the point of view of the side to move, so a child's score is negated for its parent.
//! This file holds the order of the steps. `pruning.rs`, `reduction.rs` and `extension.rs` explain each
//! technique and decide when it applies.

use arrayvec::ArrayVec;

use super::extension::Singularity;
use super::history::HistorySlot;
use super::node::{Candidate, Node, StaticEval};
use super::picker::{MovePicker, Quiets};
use super::score::{self, INFINITY};
use super::transposition::{Bound, Entry};
use super::worker::Worker;
use super::{learning, pruning, reduction, see};
use crate::board::{Move, Position};
use crate::cpu;

/// The most moves at one node that get a history penalty for failing to beat alpha.
const MAX_FAILED_MOVES: usize = 32;

impl Worker<'_> {
    /// Searches a position and returns its score for the side to move. A score at or below alpha is only an
    /// upper bound, and one at or above beta is only a lower bound.
    #[inline(always)]
    pub fn alpha_beta(&mut self, position: &Position, node: Node) -> i32 {
        if node.depth <= 0 {
            return self.quiescence(position, Node { depth: 0, ..node });
        }
        self.search_node(position, node)
    }

    /// Runs the search of one node with the best instructions that this processor has.
    fn search_node(&mut self, position: &Position, node: Node) -> i32 {
        cpu::dispatch(
            #[inline(always)]
            || self.search_node_inner(position, node),
        )
    }

    /// Tries each shortcut that can score the node without searching all its moves, cheapest first. If none
    /// applies, searches the moves.
    #[inline(always)]
    fn search_node_inner(&mut self, position: &Position, mut node: Node) -> i32 {
        if let Some(score) = self.begin_node(position, node.ply) {
            return score;
        }

        // Mate distance pruning: the best that can happen here is to mate on the next ply, and the worst is
        // to be mated now. If that whole range lies outside the window, a shorter mate is already known.
        if score::mated_at(node.ply) >= node.beta {
            return node.beta;
        } else if -score::mated_at(node.ply + 1) <= node.alpha {
            return node.alpha;
        }

        let (static_eval, entry) = self.evaluate_and_probe(position, node);
        // Transposition table cutoff: reuse the result of an earlier search that was at least as deep.
        if let Some(entry) =
            entry.filter(|entry| entry.depth >= node.depth && entry.allows_cutoff(position, node))
        {
            return entry.score;
        }

        let table_move = entry.and_then(|entry| entry.best);
        // A singular extension search visits its node a second time, and must not repeat these updates.
        if node.excluded.is_none() {
            node.was_pv = node.is_pv() || entry.is_some_and(|entry| entry.was_pv);
            node.table_move_is_tactical = table_move.is_some_and(|mv| position.is_tactical(mv));
            node.depth += self.learn_from_eval_change(node);
        }

        // Shortcuts that rely on the static evaluation.
        if pruning::may_trust_evaluation(position, node, static_eval) {
            if pruning::reverse_futility_pruning(node, static_eval) {
                return static_eval.estimate.midpoint(node.beta);
            } else if pruning::razoring(node, static_eval) && !self.gave_check(node) {
                return self.quiescence(position, Node { depth: 0, ..node });
            } else if let Some(score) = self.null_move_pruning(position, node, static_eval) {
                return score;
            } else if let Some(probcut_beta) = pruning::probcut_beta(node, static_eval, entry)
                && let Some(score) =
                    self.probcut(position, node, probcut_beta, probcut_beta - static_eval.eval)
            {
                return score;
            }
        }
        if node.excluded.is_none() && reduction::internal_iterative_reduction(node, table_move) {
            node.depth -= 1;
        }
        self.search_moves(position, node, static_eval, entry)
    }

    /// Tries null move pruning, and returns the node's score if it can be cut off.
    /// [`pruning::null_move_depth`] explains the technique.
    #[inline(always)]
    fn null_move_pruning(&mut self, position: &Position, node: Node, static_eval: StaticEval) -> Option<i32> {
        let [last_move, _] = self.earlier_moves(node.ply);
        // Two passes in a row would only search the same position less deeply.
        let depth = pruning::null_move_depth(position, node, static_eval).filter(|_| !last_move.is_none())?;
        let score = self.search_null_move(position, node, depth);
        if score < node.beta
            || pruning::null_move_needs_verifying(position, node, depth)
                && self.verify_null_move(position, Node { depth, ..node }, static_eval) < node.beta
        {
            return None;
        }
        // Passing is not a legal move, so a mate found after it is not proved.
        Some(if score::is_mate(score) { node.beta } else { score })
    }

    /// Repeats the null move's shallow search with the real moves, to rule out zugzwang.
    #[cold]
    fn verify_null_move(&mut self, position: &Position, node: Node, static_eval: StaticEval) -> i32 {
        cpu::dispatch(
            #[inline(always)]
            || self.search_moves(position, node, static_eval, None),
        )
    }

    /// Tries ProbCut, and returns the node's score if it can be cut off. [`pruning::probcut_beta`] explains
    /// the technique. Only captures and promotions whose exchange wins at least `gain` are tried.
    #[cold]
    fn probcut(&mut self, position: &Position, node: Node, probcut_beta: i32, gain: i32) -> Option<i32> {
        const REDUCTION: i32 = 4;
        let context = self.context_without_threats(position, node.ply);
        let mut picker = MovePicker::new(None, None, context);
        let raised = Node { alpha: probcut_beta - 1, beta: probcut_beta, ..node };
        while let Some(mv) = picker
            .next_good_tactical(position, &self.memory.history, |mv| see::gains_at_least(position, mv, gain))
        {
            let mut child = position.clone();
            let slot = HistorySlot::of(position, mv, &context.threats);
            self.make_move(position, node.ply, mv, slot, &mut child);
            // A quiescence search is cheap, and rejects most moves before the deeper search.
            let mut score = -self.quiescence(&child, raised.child(0));
            if score >= probcut_beta {
                score = -self.alpha_beta(&child, raised.child(node.depth - REDUCTION));
            }
            self.unmake_move();
            if score >= probcut_beta && !self.aborted {
                let depth = node.depth - REDUCTION + 1;
                self.store(
                    position,
                    node.ply,
                    Entry { best: Some(mv), score, depth, bound: Bound::Lower, was_pv: node.was_pv },
                );
                return Some(if score::is_mate(score) { score } else { score - probcut_beta + node.beta });
            }
        }
        None
    }

    /// Searches the node's moves in order until one reaches beta, then records the result in the history
    /// tables and the transposition table.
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
        let mut picker = MovePicker::new(table_move, self.memory.frames[ply].killer, context);
        let mut result = Entry {
            best: None,
            score: -INFINITY,
            depth: node.depth,
            bound: Bound::Upper,
            was_pv: node.was_pv,
        };
        let mut failed_moves = ArrayVec::<Move, MAX_FAILED_MOVES>::new();
        let mut move_count = 0;
        let previous_move_checked = self.gave_check(node);
        let kept_quiets = if previous_move_checked { Quiets::Checks } else { Quiets::None };
        self.memory.frames[ply + 1].killer = None;
        self.memory.frames[ply + 2].cutoffs = 0;

        while let Some(mv) = picker.next(position, &self.memory.history) {
            if Some(mv) == node.excluded {
                continue;
            }
            let candidate = self.candidate(position, mv, move_count, &context);
            move_count += 1;

            // Pruning at shallow depth. A check that continues a run of checks is always searched.
            let checks_again = previous_move_checked && position.checks_directly(mv);
            if !checks_again && pruning::may_skip_moves(position, node, result.score) {
                let ceiling = pruning::futility_pruning(position, node, static_eval, candidate);
                let is_futile = ceiling.is_some();
                result.score = result.score.max(ceiling.unwrap_or(-INFINITY));
                if is_futile || pruning::late_move_pruning(node, static_eval, candidate.index) {
                    picker.limit_quiet_moves(kept_quiets);
                }
                if is_futile
                    || !picker.is_in_good_tactical_stage()
                        && (pruning::history_pruning(position, node, candidate)
                            || pruning::losing_capture_is_futile(position, node, static_eval, candidate)
                            || pruning::see_pruning(position, node, candidate))
                {
                    continue;
                }
            }

            self.prefetch(position, mv);
            // Only the table's move can be singular.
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
                result.best = Some(mv);
                result.bound = Bound::Exact;
                if node.is_pv() {
                    self.update_pv(ply, mv);
                }
                if score >= node.beta {
                    result.bound = Bound::Lower;
                    self.memory.frames[ply].cutoffs += 1;
                    if candidate.is_quiet() {
                        self.memory.frames[ply].killer = Some(mv);
                    }
                    break;
                }
                node.alpha = score;
            } else if !failed_moves.is_full() {
                failed_moves.push(mv);
            }
            if pruning::may_skip_moves(position, node, result.score)
                && let Some(ceiling) = pruning::futility_pruning_of_all_quiets(position, node, static_eval)
            {
                result.score = result.score.max(ceiling);
                picker.limit_quiet_moves(kept_quiets);
            }
        }

        // Reward the move that beat alpha or, if none did, the opponent's move that led here.
        match result.best {
            Some(best) => {
                let depth =
                    node.depth + learning::extra_bonus_depth(position, node, static_eval, result.score);
                self.memory.history.learn(position, &context, depth, best, &failed_moves);
            }
            None if node.is_cut_node || node.is_pv() => self.reward_last_move(node),
            None => {}
        }
        // With no moves the game is over, unless the only legal move was the excluded one. A search with an
        // excluded move does not give the position's true score, so it is not stored.
        match (move_count, node.excluded) {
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

    /// Searches one move by principal variation search (PVS), and returns its score.
    ///
    /// With good move ordering the first move is usually best, so only that move gets the full window. Each
    /// later move gets a null window, which cheaply tests whether it beats alpha, and often a reduced depth
    /// as well. A move that does beat alpha is searched again without the reduction, and then, in a PV node,
    /// with the full window to find its exact score.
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
        self.make_move(position, node.ply, candidate.mv, candidate.slot, &mut child);
        let is_forcing = extension == 0 && self.one_reply_extension(&child, node);
        let mut depth = node.depth - 1 + extension + i32::from(is_forcing);
        let mut score = node.alpha + 1;
        if candidate.index > 0 {
            let child_cutoffs = self.memory.frames[node.ply + 1].cutoffs;
            let is_attacking = child.is_check() && (node.ply == 0 || self.gave_check(node));
            let plies = if is_attacking {
                0
            } else {
                reduction::late_move_reduction(node, static_eval, candidate, child.is_check(), child_cutoffs)
            };
            let reduced = depth - plies;
            if plies > 0 {
                self.memory.frames[node.ply].reduction = plies;
                score =
                    -self.alpha_beta(&child, Node { is_cut_node: true, ..node.null_window_child(reduced) });
                self.memory.frames[node.ply].reduction = 0;
                depth += reduction::re_search_adjustment(node, score);
            }
            if score > node.alpha && (plies == 0 || depth > reduced) {
                score = -self.alpha_beta(&child, node.null_window_child(depth));
            }
        }
        if candidate.index == 0 || score > node.alpha && node.is_pv() {
            score = -self.alpha_beta(&child, node.child(depth));
        }
        self.unmake_move();
        score
    }

    /// Whether the side to move gave check with its previous move. The parent node has no evaluation exactly
    /// when it was in check.
    ///
    /// A mating attack is mostly a run of checks, and the material that it gives up makes each of them look
    /// futile. So a check that follows a check is neither pruned nor reduced.
    #[inline(always)]
    fn gave_check(&self, node: Node) -> bool {
        self.memory.frames[node.ply - 1].eval.is_none()
    }
}
