//! Iterative deepening, and the choice of a move in a position of the endgame tables.

use std::cmp::Reverse;

use engine::shared::{Breadth, Iteration};

use super::alpha_beta::{Node, Search};
use super::score::{self, INFINITY};
use super::{Report, Request};
use crate::endgames::{Distances, Proof, Tables};
use crate::{Game, Move, Outcome, Position};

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
        let (proof, plies) = self.known.unwrap_or((Proof::Draw, 0));
        let score = self.score.unwrap_or(0);
        let ending = if score::is_win_or_loss(score) { score } else { 0 };
        Reverse((proof, ending, (1 - proof as i32) * i32::from(plies), score))
    }
}

pub struct Root<'a> {
    game: &'a Game,
    search: Search<'a>,
    tables: &'a Tables,
    /// After each depth, those that have scores come first, best first.
    pub moves: Vec<RootMove>,
    depth: u32,
}

impl<'a> Root<'a> {
    pub fn new(
        request: &Request<'a>,
        search: Search<'a>,
        tables: &'a Tables,
        distances: Option<&Distances>,
    ) -> Root<'a> {
        let known = |mv: Move| {
            let distances = distances?;
            let mut game = request.game.clone();
            game.play(mv).ok()?;
            let (proof, plies) = distances.after_move(tables, game.position());
            let is_repeated = |game: &Game| game.outcome() == Some(Outcome::Repetition);
            let reply_repeats = |reply: Move| {
                let mut game = game.clone();
                game.play(reply).is_ok() && is_repeated(&game)
            };
            let is_drawn = is_repeated(&game)
                || proof == Proof::Win && game.position().legal_moves().into_iter().any(reply_repeats);
            Some(if is_drawn { (Proof::Draw, 0) } else { (proof, plies) })
        };
        let moves = request.moves().into_iter();
        let moves = moves.map(|mv| RootMove { line: vec![mv], score: None, nodes: 0, known: known(mv) });
        Root { game: request.game, search, tables, moves: moves.collect(), depth: 0 }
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
            let best = &self.moves[0];
            let nodes = self.search.nodes;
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
            let own = &mut self.moves[index];
            let nodes_before = self.search.nodes;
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
        let position = self.game.position();
        let own = self.moves.get(index);
        let searched = own.map_or(score::lost_at(0), |own| own.score.unwrap_or_default());
        let (line, in_tables) = self.shown(own.map_or(&[], |own| &own.line));
        let result = if searched > 0 { Proof::Win } else { Proof::Loss };
        let (score, proof) = match own.and_then(|own| own.known) {
            Some((proof, _)) if proof == result && score::is_win_or_loss(searched) => (searched, Some(proof)),
            Some((proof, plies)) => (score::of_proof(proof, position, plies.into()), Some(proof)),
            None => {
                (searched, (score::is_win_or_loss(searched) || in_tables == Some(result)).then_some(result))
            }
        };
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

    /// A line as it is reported, with the tables' result for the mover if it reaches them. It ends before any move
    /// that would change that result, and not in the middle of an exchange.
    fn shown(&self, searched: &[Move]) -> (Vec<Move>, Option<Proof>) {
        let mut end = *self.game.position();
        let mut line = Vec::new();
        let mut result = None;
        let forced = |end: &Position| {
            end.must_jump().then(|| end.legal_moves().into_iter().max_by_key(|mv| mv.captures())).flatten()
        };
        while let Some(mv) = searched.get(line.len()).copied().or_else(|| forced(&end)) {
            end = end.after(mv);
            let known = self.tables.probe(&end).map(|proof| if line.len() % 2 == 0 { !proof } else { proof });
            if result.zip(known).is_some_and(|(result, known)| result != known) {
                break;
            }
            line.push(mv);
            // A jump that the search did not make proves nothing.
            result = result.or(known.filter(|_| line.len() <= searched.len()));
        }
        (line, result)
    }
}
