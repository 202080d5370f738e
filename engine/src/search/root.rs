//! Iterative deepening. Each depth orders the moves for the next, and leaves an answer in hand.

use super::picker::{Picker, is_tactical};
use super::report::{Line, Report};
use super::score::{self, INFINITY, Score};
use super::worker::Worker;
use super::{Request, pruning};
use crate::board::{Move, Position};

pub(super) struct RootMove {
    pub mv: Move,
    /// Its score, if it was near enough to the best for the search to work one out.
    pub score: Option<i32>,
    pub line: Line,
}

impl Worker<'_> {
    /// Searches ever deeper. Afterwards the best root move is first, and every move within
    /// `tolerance` of it has a score.
    pub fn deepen(&mut self, request: &Request, tolerance: i32, progress: &mut dyn FnMut(&Report)) -> Report {
        let position = request.game.position();
        self.list_root_moves(position, &request.moves());
        let mut finished = 0;
        while !self.memory.root_moves.is_empty()
            && finished < self.budget.max_depth()
            && !self.budget.is_spent()
        {
            self.search_root(position, finished as i32 + 1, tolerance);
            if self.aborted {
                break;
            }
            finished += 1;
            self.node_limit = self.budget.max_nodes();
            let report = self.report(position, finished);
            progress(&report);
            if self.budget.is_satisfied(finished, report.score, self.memory.root_moves.len() == 1) {
                break;
            }
        }
        self.report(position, finished)
    }

    fn list_root_moves(&mut self, position: &Position, wanted: &[Move]) {
        let mut picker = Picker::all(self.probe(position, 0).and_then(|entry| entry.best), None);
        self.memory.root_moves.clear();
        while let Some(mv) = picker.next(position, &self.memory.history) {
            if wanted.contains(&mv) {
                self.memory.root_moves.push(RootMove { mv, score: None, line: Line::from_iter([mv]) });
            }
        }
    }

    fn search_root(&mut self, position: &Position, depth: i32, tolerance: i32) {
        let mut best = -INFINITY;
        for index in 0..self.memory.root_moves.len() {
            let mv = self.memory.root_moves[index].mv;
            let floor = (best - tolerance).max(-INFINITY);
            let child = self.enter(position, mv);
            let score = if index == 0 {
                -self.alpha_beta(&child, depth - 1, 1, -INFINITY, INFINITY)
            } else {
                let is_calm = !is_tactical(position, mv) && !position.is_check() && !child.is_check();
                let reduction = if is_calm { pruning::late_move_reduction(depth, index, true) } else { 0 };
                self.search_later_move(&child, depth - 1, reduction, 1, floor, INFINITY)
            };
            self.leave();
            if self.aborted {
                return;
            }

            self.memory.root_moves[index].score = (score > floor).then_some(score);
            if score > floor {
                self.adopt_line(0, mv);
                self.memory.root_moves[index].line = self.memory.frames[0].line.clone();
            }
            if score > best {
                best = score;
                self.memory.root_moves[..=index].rotate_right(1);
            }
        }
    }

    fn report(&mut self, position: &Position, depth: u32) -> Report {
        let (score, line) = match self.memory.root_moves.first() {
            Some(RootMove { score: Some(score), line, .. }) => (*score, line.clone()),
            Some(unsearched) => (self.memory.evaluator.evaluate(position), unsearched.line.clone()),
            None if position.is_check() => (score::mated_at(0), Line::new()),
            None => (score::DRAW, Line::new()),
        };
        Report {
            depth,
            selective_depth: self.selective_depth as u32,
            score: Score::from_search(score),
            nodes: self.nodes,
            elapsed: self.budget.elapsed(),
            line,
        }
    }
}
