//! Iterative deepening, and the choice of a move in a position of the endgame tables.

use std::cmp::Reverse;

use engine::shared::{Breadth, Iteration};

use super::alpha_beta::{Node, Search};
use super::score::{self, INFINITY};
use super::{Report, Request};
use crate::endgames::{Distances, Proof};
use crate::{Game, Move, Outcome};

pub struct RootMove {
    /// It begins with the move.
    line: Vec<Move>,
    /// Its score, if it was near enough to the best for the search to work one out.
    pub score: Option<i32>,
    nodes: u64,
    /// The tables' result, and the plies until a man has moved or a piece is taken.
    known: Option<(Proof, u16)>,
}

impl RootMove {
    /// A win that the search has seen to the end comes first, since the quickest exchange may be a clumsy way to
    /// win. Short of that, only the distance is sure to make progress.
    fn table_order(&self) -> impl Ord + use<> {
        let ((proof, plies), score) = (self.known.unwrap_or((Proof::Draw, 0)), self.score.unwrap_or(0));
        let ending = if score::is_win_or_loss(score) { score } else { 0 };
        Reverse((proof, ending, (1 - proof as i32) * i32::from(plies), score))
    }
}

pub struct Root<'a> {
    game: &'a Game,
    search: Search<'a>,
    /// After each depth, those that have scores come first, best first.
    pub moves: Vec<RootMove>,
    depth: u32,
}

impl<'a> Root<'a> {
    pub fn new(request: &Request<'a>, search: Search<'a>, distances: Option<Distances>) -> Root<'a> {
        let known = |mv: Move| {
            let (distances, mut game) = (distances.as_ref()?, request.game.clone());
            let is_drawn = game.play(mv).is_ok() && game.outcome() == Some(Outcome::Repetition);
            Some(if is_drawn { (Proof::Draw, 0) } else { distances.after_move(game.position()) })
        };
        let moves = request.moves().into_iter();
        let moves = moves.map(|mv| RootMove { line: vec![mv], score: None, nodes: 0, known: known(mv) });
        Root { game: request.game, search, moves: moves.collect(), depth: 0 }
    }

    /// Searches ever deeper, and reports the first `lines` after each depth.
    pub fn deepen(&mut self, breadth: Breadth, lines: usize, progress: &mut dyn FnMut(&Report)) {
        while !self.moves.is_empty() && self.depth < self.search.budget.max_depth() {
            // The first depth always finishes, so that every move has been looked at.
            self.search.node_limit =
                (self.depth > 0).then(|| self.search.budget.max_nodes(self.depth as i32 + 1));
            let finished = self.search_depth(breadth);
            if self.moves[0].known.is_some() {
                self.moves.sort_by_key(RootMove::table_order);
            }
            let Some(()) = finished else { break };
            self.depth += 1;
            (0..lines.min(self.moves.len())).for_each(|index| progress(&self.report(index)));
            let (best, nodes) = (&self.moves[0], self.search.nodes);
            let iteration = Iteration {
                depth: self.depth,
                best: best.line[0],
                score: best.score.unwrap_or_default(),
                nodes,
                effort: best.nodes as f64 / nodes as f64,
                choices: self.moves.len(),
            };
            if self.search.budget.is_satisfied(iteration) || self.search.budget.is_spent() {
                break;
            }
        }
    }

    /// A move that turns out better goes ahead at once, so an unfinished depth is not lost.
    fn search_depth(&mut self, breadth: Breadth) -> Option<()> {
        let mut scored = 0;
        for index in 0..self.moves.len() {
            let floor = breadth.floor(|rank| self.moves[..scored].get(rank)?.score);
            let node =
                Node { depth: self.depth as i32, ply: 0, alpha: floor.unwrap_or(-INFINITY), beta: INFINITY };
            let (own, nodes_before) = (&mut self.moves[index], self.search.nodes);
            let next = self.game.position().after(own.line[0]);
            let score = self.search.try_move(&next, node, floor.map_or(0, |_| index), 0)?;
            own.nodes += self.search.nodes - nodes_before;
            own.score = (score > node.alpha).then_some(score);
            if own.score.is_some() {
                own.line.splice(1.., self.search.lines[1].iter().copied());
                let rank = self.moves[..scored].partition_point(|other| other.score >= Some(score));
                self.moves[rank..=index].rotate_right(1);
                scored += 1;
            }
        }
        Some(())
    }

    pub fn report(&self, index: usize) -> Report {
        let (position, own) = (self.game.position(), self.moves.get(index));
        let searched = own.map_or(score::lost_at(0), |own| own.score.unwrap_or_default());
        let ending =
            score::is_win_or_loss(searched).then_some(if searched > 0 { Proof::Win } else { Proof::Loss });
        let (score, proof) = match own.and_then(|own| own.known) {
            Some((proof, plies)) if Some(proof) != ending => {
                (score::of_proof(proof, position, plies.into()), Some(proof))
            }
            _ => (searched, ending),
        };
        let mut line = own.map(|own| own.line.clone()).unwrap_or_default();
        // The tables can end a line in the middle of an exchange.
        let mut end = line.iter().fold(*position, |position, &mv| position.after(mv));
        while let Some(jump) =
            end.must_jump().then(|| end.legal_moves().into_iter().max_by_key(|mv| mv.captures())).flatten()
        {
            line.push(jump);
            end = end.after(jump);
        }
        Report {
            depth: self.depth,
            rank: index + 1,
            score: score::reported(score),
            proof,
            nodes: self.search.nodes,
            elapsed: self.search.budget.elapsed(),
            line,
        }
    }
}
