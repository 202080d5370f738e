//! The opening explorer: what the theory and the visitor's own games say about a position.

mod guide;
mod theory;

use std::sync::Arc;

use arbiter::Game;
use model::{ApiError, Exploration, ExploredMove, ExplorerSource, Line};

pub use guide::guide;

use crate::blocking::blocking;
use crate::caller::Caller;
use crate::fair_play;
use crate::store::Store;

pub fn explore(
    caller: &Caller,
    line: &Line,
    source: ExplorerSource,
    offset: usize,
) -> Result<Exploration, ApiError> {
    let game = Game::replay(line)?;
    fair_play::require(caller, &game)?;
    let mut exploration = match source {
        ExplorerSource::Theory => Exploration { moves: theory::moves(&game), ..Exploration::default() },
        ExplorerSource::Library => library(caller, &game, offset)?,
    };
    if let Some(opening) = game.opening() {
        exploration.name = Some(opening.name.into());
        exploration.eco = opening.eco.map(String::from);
        exploration.plan = opening.plan.map(String::from);
    }
    for explored in &mut exploration.moves {
        let entered =
            game.branch(game.ply(), [&explored.code]).opening_at(1).map(|opening| opening.name.to_owned());
        explored.name = entered.filter(|name| Some(name) != exploration.name.as_ref());
    }
    Ok(exploration)
}

/// Brings the position index up to date in the background, unless that is under way.
pub fn update_index(store: &Arc<Store>) {
    if !store.is_updating_position_index() {
        let store = Arc::clone(store);
        // Searches are right without it, so a failure costs only speed.
        drop(blocking(move || Ok(store.update_position_index(1)?)));
    }
}

fn library(caller: &Caller, game: &Game, offset: usize) -> Result<Exploration, ApiError> {
    let found =
        caller.store.games_at(&caller.visitor, game, offset..offset.saturating_add(Exploration::PAGE))?;
    if found.is_index_behind {
        update_index(&caller.store);
    }
    let played = game.now().legal().into_iter().filter_map(|mv| {
        let &(games, results) = found.moves.get(&game.branch(game.ply(), [&mv.code]).move_id(0))?;
        let games = Some(games);
        let results = Some(results);
        Some(ExploredMove { code: mv.code, notation: mv.notation, games, results, ..ExploredMove::default() })
    });
    let mut moves = Vec::from_iter(played);
    moves.sort_by(|a, b| b.games.cmp(&a.games).then_with(|| a.notation.cmp(&b.notation)));
    Ok(Exploration { moves, total: found.total, games: found.page, ..Exploration::default() })
}
