//! Iterative deepening. Each depth orders the moves for the next, and leaves an answer in hand.

use super::Request;
use super::limits::Iteration;
use super::node::{Node, StaticEval};
use super::picker::Picker;
use super::policy::Breadth;
use super::report::{Line, Report};
use super::score::{self, INFINITY, Score};
use super::worker::Worker;
use crate::board::{Move, Position};

const ASPIRATION_MIN_DEPTH: i32 = 5;
const ASPIRATION_WIDTH: i32 = 10;

pub(super) struct RootMove {
    pub mv: Move,
    /// Its score, if it was near enough to the best for the search to work one out.
    pub score: Option<i32>,
    pub line: Line,
    /// Whether the score reached the top of its window, and so may be too low.
    failed_high: bool,
    /// The nodes spent on it.
    nodes: u64,
}

impl Worker<'_> {
    /// Searches ever deeper. Afterwards the root moves that have scores come first, best first.
    pub fn iterative_deepening(
        &mut self,
        request: &Request,
        breadth: Breadth,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        let position = request.game.position();
        self.list_root_moves(position, &request.moves());
        let mut finished = 0;
        while !self.memory.root_moves.is_empty()
            && finished < self.budget.max_depth()
            && !self.budget.is_spent()
        {
            self.root_depth = finished as i32 + 1;
            self.node_limit = self.budget.max_nodes(self.root_depth);
            self.search_with_aspiration(position, breadth);
            if self.aborted {
                break;
            }
            finished += 1;
            for index in 0..request.lines.clamp(1, self.memory.root_moves.len()) {
                progress(&self.report(position, finished, index));
            }
            let best = &self.memory.root_moves[0];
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
        let mut picker = Picker::new(entry.and_then(|entry| entry.best), None, context);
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

    /// Aspiration windows: the score is probably near the last depth's, and a narrow window prunes
    /// more. Whenever the score falls outside, the window widens on that side.
    fn search_with_aspiration(&mut self, position: &Position, breadth: Breadth) {
        let mut width = ASPIRATION_WIDTH;
        let mut node = match self.memory.root_moves[0].score {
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
                // The move is good; a shallower search is enough to learn how good.
                node.depth = (node.depth - i32::from(!score::is_mate(score))).max(self.root_depth - 2);
            }
        }
    }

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
            // Each of the lines wanted is searched as a first move: in full, with no reduction.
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
                (moves[index].score, moves[index].line) = (Some(score), self.memory.frames[0].line.clone());
                moves[index].failed_high = score >= node.beta;
                let rank = moves[..scored].partition_point(|other| other.score >= Some(score));
                moves[rank..=index].rotate_right(1);
                scored += 1;
            } else if index > 0 {
                // The first move keeps its old score, as the answer if time runs out now.
                moves[index].score = None;
            }
            if score >= node.beta {
                break;
            }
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
