//! The search at the root: iterative deepening, and ranking the moves of a position that is in the endgame
//! tables.

use std::cmp::Reverse;

use engine::shared::{Breadth, Iteration};

use super::alpha_beta::{Node, Search};
use super::score::{self, INFINITY};
use super::{Report, Request};
use crate::endgames::{Distances, Proof, Tables};
use crate::{Game, Move, Outcome, Position};

pub struct RootMove {
    /// The best line found, starting with this move.
    line: Vec<Move>,
    /// The move's score, if it was close enough to the best to need an exact one.
    pub score: Option<i32>,
    nodes: u64,
    /// The move's result in the endgame tables, and the plies until the next capture or man's move.
    table_result: Option<(Proof, u16)>,
}

impl RootMove {
    /// The sort key for a root that is in the tables, best first. Moves are ranked by their result, and then
    /// by any forced win that the search has found, since the quickest exchange may be a clumsy way to win.
    /// After that the distance decides, because only it guarantees progress. The search's score breaks ties.
    fn table_order(&self) -> impl Ord + use<> {
        let (proof, plies) = self.table_result.unwrap_or((Proof::Draw, 0));
        let score = self.score.unwrap_or(0);
        let ending = if score::is_win_or_loss(score) { score } else { 0 };
        Reverse((proof, ending, (1 - proof as i32) * i32::from(plies), score))
    }
}

pub struct Root<'a> {
    game: &'a Game,
    search: Search<'a>,
    tables: &'a Tables,
    /// The root moves. After each depth, those that have scores come first, best first.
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
        // The tables know nothing of the game's history, so check here whether a move or its reply draws by
        // repetition.
        let table_result = |mv: Move| {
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
        let moves = moves.map(|mv| RootMove {
            line: vec![mv],
            score: None,
            nodes: 0,
            table_result: table_result(mv),
        });
        Root { game: request.game, search, tables, moves: moves.collect(), depth: 0 }
    }

    /// Searches one depth after another until a limit is reached, and reports the best `lines` moves after
    /// each.
    pub fn deepen(&mut self, breadth: Breadth, lines: usize, progress: &mut dyn FnMut(&Report)) {
        while !self.moves.is_empty() && self.depth < self.search.budget.max_depth() {
            // The first depth always finishes, so that every move has been looked at.
            self.search.node_limit =
                (self.depth > 0).then(|| self.search.budget.max_nodes(self.depth as i32 + 1));
            let finished = self.search_depth(breadth);
            if self.moves[0].table_result.is_some() {
                self.moves.sort_by_key(RootMove::table_order);
            }
            if finished.is_none() {
                break;
            }
            self.depth += 1;
            for index in 0..lines.min(self.moves.len()) {
                progress(&self.report(index));
            }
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

    /// Searches every root move to the next depth. A better move is moved up at once, so the work of an
    /// unfinished depth is not lost. Returns `None` if the depth was not finished.
    fn search_depth(&mut self, breadth: Breadth) -> Option<()> {
        let mut scored = 0;
        for index in 0..self.moves.len() {
            let floor = breadth.floor(|rank| self.moves[..scored].get(rank)?.score);
            let node =
                Node { depth: self.depth as i32, ply: 0, alpha: floor.unwrap_or(-INFINITY), beta: INFINITY };
            let root_move = &mut self.moves[index];
            let nodes_before = self.search.nodes;
            let next = self.game.position().after(root_move.line[0]);
            let score = self.search.search_move(&next, node, floor.map_or(0, |_| index), 0)?;
            root_move.nodes += self.search.nodes - nodes_before;
            root_move.score = (score > node.alpha).then_some(score);
            if root_move.score.is_some() {
                root_move.line.splice(1.., self.search.lines[1].iter().copied());
                let rank = self.moves[..scored].partition_point(|other| other.score >= Some(score));
                self.moves[rank..=index].rotate_right(1);
                scored += 1;
            }
        }
        Some(())
    }

    pub fn report(&self, index: usize) -> Report {
        let position = self.game.position();
        let root_move = self.moves.get(index);
        let searched = root_move.map_or(score::lost_at(0), |root_move| root_move.score.unwrap_or_default());
        let (line, in_tables) = self.line_to_report(root_move.map_or(&[], |root_move| &root_move.line));
        let result = if searched > 0 { Proof::Win } else { Proof::Loss };
        let (score, proof) = match root_move.and_then(|root_move| root_move.table_result) {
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

    /// Prepares a searched line for reporting. Returns the line, and the result for the side to move at the
    /// root if the line reaches the endgame tables. The line is cut before any move that would change that
    /// result, and extended so that it does not stop in the middle of an exchange.
    fn line_to_report(&self, searched: &[Move]) -> (Vec<Move>, Option<Proof>) {
        let mut end = *self.game.position();
        let mut line = Vec::new();
        let mut result = None;
        let forced = |end: &Position| {
            end.must_jump().then(|| end.legal_moves().into_iter().max_by_key(|mv| mv.captures())).flatten()
        };
        while let Some(mv) = searched.get(line.len()).copied().or_else(|| forced(&end)) {
            end = end.after(mv);
            let table_result =
                self.tables.probe(&end).map(|proof| if line.len() % 2 == 0 { !proof } else { proof });
            if result.zip(table_result).is_some_and(|(result, table_result)| result != table_result) {
                break;
            }
            line.push(mv);
            // A jump that was only added to finish an exchange may not be the best, so it proves nothing.
            result = result.or(table_result.filter(|_| line.len() <= searched.len()));
        }
        (line, result)
    }
}
