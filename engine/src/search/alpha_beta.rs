//! The main search: minimax in its negamax form, with alpha-beta pruning.
//!
//! `alpha` is the score that the side to move already has in hand, and `beta` the most that its
//! opponent will allow. A *principal* node lies on the line expected to be played and needs an exact
//! score; every other node has a window of width one, and only answers "is it at least beta?".

use arrayvec::ArrayVec;

use super::picker::{Picker, is_tactical};
use super::pruning;
use super::score::{self, INFINITY};
use super::table::{Bound, Entry};
use super::worker::Worker;
use crate::board::{Move, Position};

/// How many failed quiet moves are remembered for a penalty in the history table.
const MAX_FAILURES: usize = 32;

impl Worker<'_> {
    /// The score of a position for the side to move, looking `depth` plies ahead.
    pub fn alpha_beta(&mut self, position: &Position, depth: i32, ply: usize, alpha: i32, beta: i32) -> i32 {
        if depth <= 0 {
            return self.quiescence(position, ply, alpha, beta);
        }
        if let Some(score) = self.open_node(position, ply) {
            return score;
        }
        let is_principal = beta - alpha > 1;

        // Mate distance pruning: nothing here can beat a mate already found nearer the root.
        let (mut alpha, beta) = (alpha.max(score::mated_at(ply)), beta.min(-score::mated_at(ply + 1)));
        if alpha >= beta {
            return alpha;
        }

        let entry = self.probe(position, ply);
        if let Some(entry) = entry
            && !is_principal
            && entry.depth >= depth
            && entry.settles(alpha, beta)
        {
            return entry.score;
        }

        let eval = self.evaluate(position, entry);
        if !is_principal
            && !position.is_check()
            && let Some(score) = self.prune_node(position, eval, depth, ply, beta)
        {
            return score;
        }

        let mut picker = Picker::all(entry.and_then(|entry| entry.best), self.memory.frames[ply].killer);
        let mut result = Entry { best: None, score: -INFINITY, eval, depth, bound: Bound::AtMost };
        let mut failures = ArrayVec::<Move, MAX_FAILURES>::new();
        let mut tried = 0;
        while let Some(mv) = picker.next(position, &self.memory.history) {
            let is_quiet = !is_tactical(position, mv);
            let child = self.enter(position, mv);
            let is_calm = is_quiet && !position.is_check() && !child.is_check();
            let reduction =
                if is_calm { pruning::late_move_reduction(depth, tried, is_principal) } else { 0 };
            let score = match tried {
                0 => -self.alpha_beta(&child, depth - 1, ply + 1, -beta, -alpha),
                _ => self.search_later_move(&child, depth - 1, reduction, ply + 1, alpha, beta),
            };
            self.leave();
            tried += 1;
            if self.aborted {
                return score::DRAW;
            }

            result.score = result.score.max(score);
            if score > alpha {
                (alpha, result.best, result.bound) = (score, Some(mv), Bound::Exact);
                if is_principal {
                    self.adopt_line(ply, mv);
                }
            }
            if score >= beta {
                result.bound = Bound::AtLeast;
                if is_quiet {
                    self.memory.frames[ply].killer = Some(mv);
                    self.memory.history.learn(position.turn(), depth, mv, &failures);
                }
                break;
            }
            if is_quiet && !failures.is_full() {
                failures.push(mv);
            }
        }

        if tried == 0 {
            return if position.is_check() { score::mated_at(ply) } else { score::DRAW };
        }
        self.store(position, ply, result);
        result.score
    }

    /// A score of at least beta, if one can be assumed without trying any move.
    fn prune_node(
        &mut self,
        position: &Position,
        eval: i32,
        depth: i32,
        ply: usize,
        beta: i32,
    ) -> Option<i32> {
        if pruning::is_far_above_beta(eval, beta, depth) {
            return Some(eval);
        }
        if self.memory.frames[ply - 1].is_passing || !pruning::may_try_null_move(position, eval, beta, depth)
        {
            return None;
        }
        let child = self.enter_null_move(position);
        self.memory.frames[ply].is_passing = true;
        let score =
            -self.alpha_beta(&child, depth - pruning::null_move_reduction(depth), ply + 1, -beta, 1 - beta);
        self.memory.frames[ply].is_passing = false;
        self.leave();
        // A mate found by passing is not a real one.
        (score >= beta).then_some(if score::is_mate(score) { beta } else { score })
    }

    /// Principal variation search: a later move is expected to be worse than alpha, which a narrow
    /// and reduced search proves cheaply. It is searched again, in full, only if that proof fails.
    pub fn search_later_move(
        &mut self,
        child: &Position,
        depth: i32,
        reduction: i32,
        ply: usize,
        alpha: i32,
        beta: i32,
    ) -> i32 {
        let mut score = -self.alpha_beta(child, depth - reduction, ply, -alpha - 1, -alpha);
        if score > alpha && reduction > 0 {
            score = -self.alpha_beta(child, depth, ply, -alpha - 1, -alpha);
        }
        if score > alpha && score < beta {
            score = -self.alpha_beta(child, depth, ply, -beta, -alpha);
        }
        score
    }
}
