//! Asking a game's engine for a move or for analysis.

use engine::search::Signals;

use crate::analysis::{Effort, EngineInfo, Query, SearchReport};
use crate::engine_state::EngineState;
use crate::game::Game;
use crate::moves::GameMove;
use crate::{checkers, chess};

impl Game {
    /// Returns the engine's move in the current position, or `None` if there is no legal move.
    pub fn choose(&self, effort: Effort, state: &mut EngineState, signals: &Signals) -> Option<GameMove> {
        match self {
            Game::Chess(game) => chess::choose(game, effort, &mut state.chess, signals).map(GameMove::Chess),
            Game::Checkers(game) => {
                checkers::choose(game, effort, &mut state.checkers, signals).map(GameMove::Checkers)
            }
        }
    }

    /// Searches the current position at full strength, until a limit is reached or `signals` stops the
    /// search. After each finished depth, `progress` is called with each of the query's lines, best first.
    pub fn analyse(
        &self,
        query: &Query,
        state: &mut EngineState,
        signals: &Signals,
        progress: &mut dyn FnMut(SearchReport),
    ) -> SearchReport {
        match self {
            Game::Chess(game) => chess::analyse(game, query, &mut state.chess, signals, progress),
            Game::Checkers(game) => checkers::analyse(game, query, &mut state.checkers, signals, progress),
        }
    }

    /// Describes the engine that plays this game, and the endgame tables that the game has come near.
    pub fn engine(&self) -> EngineInfo {
        match self {
            Game::Chess(game) => chess::engine_info(game.position()),
            Game::Checkers(_) => checkers::engine_info(),
        }
    }
}

#[cfg(test)]
mod tests {
    use engine::search::{Level, Limits};
    use model::Variant;

    use super::*;

    #[test]
    fn only_the_top_level_remembers_its_last_search() {
        let game = Game::new(Variant::Chess);
        let limits = Limits::depth(12);
        let state_after = |level| {
            let effort = Effort { level: Some(level), ..Effort::plain(limits) };
            let mut state = EngineState::default();
            game.choose(effort, &mut state, &Signals::default()).unwrap();
            state
        };
        assert!(state_after(Level::MIDDLE).is_empty());

        let query = Query { hash_megabytes: 1, ..Query::new(Limits::depth(10)) };
        let nodes =
            |state: &mut EngineState| game.analyse(&query, state, &Signals::default(), &mut |_| {}).nodes;
        let warm = nodes(&mut state_after(Level::TOP));
        let cold = nodes(&mut EngineState::default());
        assert!(2 * warm < cold, "{warm} nodes against {cold}");
    }
}
