//! The search at the root, by iterative deepening.
//!
//! The position is searched to depth 1, then 2, and so on. Each depth improves the move ordering for the
//! next, which more than pays for the repeated work, and there is always a best move to play when time runs
//! out.

use std::cmp::Reverse;

use super::Request;
use super::limits::Iteration;
use super::node::{Node, StaticEval};
use super::picker::MovePicker;
use super::policy::Breadth;
use super::report::{Line, Report};
use super::score::{self, INFINITY};
use super::worker::{RootMove, Worker};
use crate::board::{Move, Position};
use crate::score::Score;

/// Shallower scores vary too much from one depth to the next for an aspiration window to help.
const ASPIRATION_MIN_DEPTH: i32 = 5;
/// How far the first aspiration window reaches on each side of the previous score, in centipawns.
const ASPIRATION_WIDTH: i32 = 10;
/// Large scores vary more, so the window also grows by the square of the score, divided by this.
const ASPIRATION_SQUARE_DIVISOR: i32 = 8_000;

impl Worker<'_> {
    /// Searches one depth after another until a limit is reached. Afterwards the root moves that have scores
    /// come first, best first.
    pub fn iterative_deepening(
        &mut self,
        request: &Request,
        breadth: Breadth,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        let position = request.game.position();
        self.list_root_moves(position, &request.moves());
        let mut finished = 0;
        let mut mean_score = None;
        while !self.memory.root_moves.is_empty()
            && finished < self.budget.max_depth()
            && !self.budget.is_spent()
        {
            self.root_depth = finished as i32 + 1;
            self.node_limit = self.budget.max_nodes(self.root_depth);
            self.search_with_aspiration(position, breadth, mean_score);
            if self.aborted {
                break;
            }
            finished += 1;
            for index in 0..request.lines.clamp(1, self.memory.root_moves.len()) {
                progress(&self.report(position, finished, index));
            }
            let best = &self.memory.root_moves[0];
            mean_score = best.score.map(|score| running_mean(mean_score, score));
            let choices = self.memory.root_moves.len();
            let effort = best.nodes as f64 / self.nodes as f64;
            let iteration = Iteration {
                depth: finished,
                best: best.mv,
                nodes: self.nodes_of_all_threads(),
                score: best.score.unwrap_or_default(),
                effort,
                choices,
            };
            if self.budget.is_satisfied(iteration) {
                break;
            }
        }
        self.report(position, finished, 0)
    }

    fn list_root_moves(&mut self, position: &Position, wanted: &[Move]) {
        let (_, entry) = self.evaluate_and_probe(position, Node::root(0, -INFINITY, INFINITY));
        let context = self.context(position, 0);
        let mut picker = MovePicker::new(entry.and_then(|entry| entry.best), None, context);
        self.memory.root_moves.clear();
        while let Some(mv) = picker.next(position, &self.memory.history) {
            if wanted.contains(&mv) {
                self.memory.root_moves.push(RootMove {
                    mv,
                    score: None,
                    line: Line::from_iter([mv]),
                    failed_high: false,
                    nodes: 0,
                });
            }
        }
    }

    /// Searches one depth with an aspiration window. The score is probably near `guess`, and a
    /// narrow window around it causes more cutoffs. If the score falls outside, the window is widened on that
    /// side and the search is repeated. A search that needs exact scores for several moves uses the full
    /// window.
    fn search_with_aspiration(&mut self, position: &Position, breadth: Breadth, guess: Option<i32>) {
        let size = guess.filter(|&guess| !score::is_mate(guess)).map_or(0, |guess| guess.abs().min(1_000));
        let mut width = ASPIRATION_WIDTH + size * size / ASPIRATION_SQUARE_DIVISOR;
        let mut node = match guess {
            Some(guess) if self.root_depth >= ASPIRATION_MIN_DEPTH && breadth == Breadth::lines(1) => {
                Node::root(self.root_depth, guess - width, guess + width)
            }
            _ => Node::root(self.root_depth, -INFINITY, INFINITY),
        };
        loop {
            let score = self.search_root(position, node, breadth);
            width += width / 2;
            if self.aborted || node.alpha < score && score < node.beta {
                return;
            } else if score <= node.alpha {
                node = Node::root(
                    self.root_depth,
                    (score - width).max(-INFINITY),
                    node.alpha.midpoint(node.beta) + 1,
                );
            } else {
                node.beta = (score + width).min(INFINITY);
                // The move is already known to be good, so a shallower search is enough to learn how good.
                node.depth = (node.depth - i32::from(!score::is_mate(score))).max(self.root_depth - 2);
            }
        }
    }

    /// Searches each root move once, keeps the scored moves sorted, and returns the best score.
    fn search_root(&mut self, position: &Position, node: Node, breadth: Breadth) -> i32 {
        let mut best = -INFINITY;
        let mut scored = 0;
        let context = self.context(position, 0);
        let static_eval = StaticEval { is_improving: true, ..StaticEval::default() };
        for index in 0..self.memory.root_moves.len() {
            let floor = breadth
                .floor(|rank| self.memory.root_moves[..scored].get(rank)?.score)
                .map_or(node.alpha, |floor| floor.max(node.alpha));
            let mv = self.memory.root_moves[index].mv;
            let nodes_before = self.nodes;
            // Each of the requested lines is searched like a first move: with the full window and no
            // reduction.
            let candidate = self.candidate(position, mv, index.saturating_sub(breadth.lines - 1), &context);
            let score = self.search_move(position, Node { alpha: floor, ..node }, static_eval, candidate, 0);
            if self.aborted {
                break;
            }
            best = best.max(score);
            self.update_pv(0, mv);

            let moves = &mut self.memory.root_moves;
            moves[index].nodes += self.nodes - nodes_before;
            if score > floor {
                moves[index].score = Some(score);
                moves[index].line = self.memory.frames[0].line.clone();
                moves[index].failed_high = score >= node.beta;
                let rank = moves[..scored].partition_point(|other| other.score >= Some(score));
                moves[rank..=index].rotate_right(1);
                scored += 1;
            } else if index > 0 {
                // The first move keeps its previous score, which is reported if time runs out now.
                moves[index].score = None;
            }
            if score >= node.beta {
                break;
            }
        }
        // The moves that were hardest to refute are the likeliest to become best, so they are reduced least.
        if !self.aborted && best < node.beta {
            self.memory.root_moves[scored.max(1)..].sort_unstable_by_key(|root| Reverse(root.nodes));
        }
        best
    }

    fn report(&mut self, position: &Position, depth: u32, index: usize) -> Report {
        let (score, line) = match self.memory.root_moves.get(index) {
            Some(RootMove { score: Some(score), line, .. }) => (*score, line.clone()),
            Some(unsearched) => (self.memory.evaluator.evaluate(position, 0), unsearched.line.clone()),
            None if position.is_check() => (score::mated_at(0), Line::new()),
            None => (score::DRAW, Line::new()),
        };
        Report {
            depth,
            selective_depth: self.selective_depth as u32,
            rank: index + 1,
            score: Score::from_search(score),
            is_lower_bound: self.memory.root_moves.get(index).is_some_and(|root| root.failed_high),
            nodes: self.nodes_of_all_threads(),
            elapsed: self.budget.elapsed(),
            line,
        }
    }
}

/// Blends the latest depth's score into the mean of the earlier ones. A mate score is never blended.
fn running_mean(mean: Option<i32>, score: i32) -> i32 {
    mean.filter(|&mean| !score::is_mate(mean) && !score::is_mate(score))
        .map_or(score, |mean| mean.midpoint(score))
}
