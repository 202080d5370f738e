//! Quiescence search: at the horizon, captures are played out so that no exchange is judged halfway.
//!
//! Sacrifices are left out. There are dozens in most positions, and the evaluation already counts
//! the pawn pairs that make them possible.

use super::picker::Picker;
use super::score;
use super::table::{Bound, Entry};
use super::worker::Worker;
use crate::board::Position;

impl Worker<'_> {
    pub fn quiescence(&mut self, position: &Position, ply: usize, mut alpha: i32, beta: i32) -> i32 {
        if let Some(score) = self.open_node(position, ply) {
            return score;
        }
        let entry = self.probe(position, ply);
        if let Some(entry) = entry.filter(|entry| beta - alpha == 1 && entry.settles(alpha, beta)) {
            return entry.score;
        }

        let eval = self.evaluate(position, entry);
        // Out of check, a side may "stand pat": decline every capture and keep its evaluation.
        let floor = if position.is_check() { score::mated_at(ply) } else { eval };
        if floor >= beta {
            return floor;
        }
        alpha = alpha.max(floor);

        let mut result = Entry { best: None, score: floor, eval, depth: 0, bound: Bound::AtMost };
        let mut picker = Picker::all(entry.and_then(|entry| entry.best), None);
        if !position.is_check() {
            picker.keep_only_good_tactical();
        }
        while let Some(mv) = picker.next(position, &self.memory.history) {
            let child = self.enter(position, mv);
            let score = -self.quiescence(&child, ply + 1, -beta, -alpha);
            self.leave();
            if self.aborted {
                return score::DRAW;
            }
            result.score = result.score.max(score);
            if score > alpha {
                (alpha, result.best) = (score, Some(mv));
            }
            if score >= beta {
                result.bound = Bound::AtLeast;
                break;
            }
            // One escape from check shows that it is not mate; other quiet ones add little.
            if position.is_check() && !score::is_mated(score) {
                picker.keep_only_good_tactical();
            }
        }
        self.store(position, ply, result);
        result.score
    }
}
