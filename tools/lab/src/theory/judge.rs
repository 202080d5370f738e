//! The searches that the theory rests on.

use engine::search::{Limits, Report, Request, Score, Searcher, Signals};
use engine::theory::Entry;
use engine::{Game, Move, Position};

use super::frontier::Visit;
use super::natural::natural_moves;

const HASH_MEGABYTES: usize = 16;
/// A search adds this many of the best moves to a position.
const LINES: usize = 3;

pub struct Judge {
    searcher: Searcher,
    pub nodes_searched: u64,
}

impl Default for Judge {
    fn default() -> Judge {
        Judge { searcher: Searcher::new(HASH_MEGABYTES), nodes_searched: 0 }
    }
}

impl Judge {
    /// Adds the best of the moves that an entry lacks, and the natural ones. The start gets every move.
    pub fn extend(&mut self, visit: &Visit, mut entry: Entry, nodes: u64) -> Entry {
        let unlisted = |entry: &Entry, moves: &[Move]| {
            Vec::from_iter(
                moves.iter().copied().filter(|&mv| entry.moves.iter().all(|judged| judged.mv != mv)),
            )
        };
        self.searcher.clear();
        let (position, natural, legal) =
            (&visit.position, natural_moves(self, visit, nodes), visit.position.legal_moves());
        let lines = if visit.line.is_empty() { legal.len() } else { LINES };
        self.searcher.clear();
        let best = self.best(position, &unlisted(&entry, &legal), lines, Limits::soft_nodes(nodes));
        best.iter().for_each(|&(mv, score)| entry.push(mv, score, natural.contains(&mv)));

        let mut others = unlisted(&entry, &legal);
        others.retain(|mv| natural.contains(mv));
        for (mv, score) in self.best(position, &others, others.len(), Limits::soft_nodes(nodes / 4)) {
            entry.push(mv, score, true);
        }
        entry.other_moves = best.last().map(|&(_, score)| score).filter(|_| entry.moves.len() < legal.len());
        entry
    }

    /// A search of some moves, or of all, that remembers no other.
    pub fn search_afresh(&mut self, position: &Position, only: &[Move], nodes: u64) -> Report {
        let game = Game::new(position.clone());
        let mut request = Request::new(&game, Limits::nodes(nodes));
        request.only = only;
        self.searcher.clear();
        self.searcher.search(&request, &Signals::default(), |_| {})
    }

    /// The best few of some moves, best first, by the last depth that was finished.
    pub fn best(
        &mut self,
        position: &Position,
        moves: &[Move],
        lines: usize,
        limits: Limits,
    ) -> Vec<(Move, Score)> {
        let (game, mut found) = (Game::new(position.clone()), Vec::new());
        if !moves.is_empty() {
            let mut request = Request::new(&game, limits);
            (request.only, request.lines) = (moves, lines);
            let note = |report: &Report| {
                found.truncate(report.rank - 1);
                found.extend(report.best_move().map(|mv| (mv, report.score)));
            };
            self.nodes_searched += self.searcher.search(&request, &Signals::default(), note).nodes;
        }
        found
    }
}
