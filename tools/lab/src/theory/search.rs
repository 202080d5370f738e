//! The searches that the theory rests on.

use arbiter::{EngineMemory, Game, Query, ScoredLine};
use engine::search::{Limits, Score, Signals};

use super::frontier::full_width_plies;
use super::natural::natural_moves;
use super::tree::Entry;

/// A search adds this many of the best moves to a position.
const LINES: usize = 3;

#[derive(Default)]
pub struct Judge {
    memory: EngineMemory,
    pub nodes_searched: u64,
}

impl Judge {
    /// Adds the best of the moves that an entry lacks, and the natural ones. The first plies get every move.
    pub fn extend(&mut self, game: &Game, mut entry: Entry, nodes: u64) -> Entry {
        let legal = game.now().codes();
        let unlisted = |entry: &Entry| {
            Vec::from_iter(
                legal.iter().filter(|&mv| entry.moves.iter().all(|judged| judged.mv != *mv)).cloned(),
            )
        };
        self.memory.forget();
        let natural = natural_moves(self, game, nodes);
        let lines = if game.ply() < full_width_plies(game.variant()) { legal.len() } else { LINES };
        self.memory.forget();
        let best = self.best(game, &unlisted(&entry), lines, Limits::soft_nodes(nodes));
        best.iter().for_each(|(mv, score)| entry.push(mv.clone(), *score, natural.contains(mv)));

        let mut others = unlisted(&entry);
        others.retain(|mv| natural.contains(mv));
        for (mv, score) in self.best(game, &others, others.len(), Limits::soft_nodes(nodes / 4)) {
            entry.push(mv, score, true);
        }
        entry.other_moves = best.last().map(|&(_, score)| score).filter(|_| entry.moves.len() < legal.len());
        entry
    }

    /// A search of some moves, or of all, that remembers no other.
    pub fn search_afresh(&mut self, game: &Game, only: &[String], nodes: u64) -> ScoredLine {
        self.memory.forget();
        let query = Query { only, ..Query::new(Limits::nodes(nodes)) };
        game.now().begin().analyse(&query, &mut self.memory, &Signals::default(), &mut |_| {}).line
    }

    /// The best few of some moves, best first, by the last depth that was finished.
    pub fn best(
        &mut self,
        game: &Game,
        only: &[String],
        lines: usize,
        limits: Limits,
    ) -> Vec<(String, Score)> {
        let query = Query { only, lines, ..Query::new(limits) };
        let mut found = Vec::new();
        if !only.is_empty() {
            let end =
                game.now().begin().analyse(&query, &mut self.memory, &Signals::default(), &mut |finding| {
                    found.truncate(finding.rank - 1);
                    found.extend(finding.line.moves.first().map(|mv| (mv.clone(), finding.line.score)));
                });
            self.nodes_searched += end.nodes;
        }
        found
    }
}
