//! The searches that the theory rests on.

use arbiter::{EngineState, Game, GameMove, Query, ScoredLine};
use engine::search::{Limits, Score, Signals};

/// Searches the positions of the tree, and counts the nodes.
#[derive(Default)]
pub struct TheorySearcher {
    state: EngineState,
    pub nodes_searched: u64,
}

impl TheorySearcher {
    /// Makes the next search behave as if it were the first.
    pub fn forget(&mut self) {
        self.state.forget();
    }

    /// Searches the moves in `only`, or all moves if it is empty, with a cleared state.
    pub fn search_afresh(&mut self, game: &Game, only: &[GameMove], nodes: u64) -> ScoredLine {
        self.state.forget();
        let query = Query { only, ..Query::new(Limits::nodes(nodes)) };
        game.now().begin().analyse(&query, &mut self.state, &Signals::default(), &mut |_| {}).line
    }

    /// Returns the best `lines` of the moves in `only`, best first, with their scores at the last finished
    /// depth.
    pub fn best(
        &mut self,
        game: &Game,
        only: &[GameMove],
        lines: usize,
        limits: Limits,
    ) -> Vec<(GameMove, Score)> {
        let query = Query { only, lines, ..Query::new(limits) };
        let mut found = Vec::new();
        if !only.is_empty() {
            let end =
                game.now().begin().analyse(&query, &mut self.state, &Signals::default(), &mut |report| {
                    found.truncate(report.rank - 1);
                    found.extend(report.line.moves.first().map(|mv| (*mv, report.line.score)));
                });
            self.nodes_searched += end.nodes;
        }
        found
    }
}
