//! The opening explorer: what the theory and the visitor's own games say about a position.

mod guide;
mod theory;

use std::sync::Arc;

use arbiter::{Game, openings};
use model::{Aid, ApiError, Ballot, Exploration, ExploredMove, ExplorerSource, GameId, Line, Variant};

pub use guide::guide;

use crate::blocking::blocking;
use crate::caller::Caller;
use crate::fair_play;
use crate::store::Store;

/// Explores a position. The theory is the engine's advice, so it makes the game that it is `about` unrated.
pub async fn explore(
    caller: &Caller,
    line: Line,
    source: ExplorerSource,
    offset: usize,
    about: Option<GameId>,
) -> Result<Exploration, ApiError> {
    let plies = line.moves.len();
    let exploration = caller.run(move |caller| look_up(caller, &line, source, offset)).await?;
    fair_play::unrate(caller, about.filter(|_| source == ExplorerSource::Theory), Aid::Evaluation, plies)
        .await?;
    Ok(exploration)
}

fn look_up(
    caller: &Caller,
    line: &Line,
    source: ExplorerSource,
    offset: usize,
) -> Result<Exploration, ApiError> {
    let game = Game::replay(line)?;
    fair_play::require(caller, &game)?;
    let mut exploration = match source {
        ExplorerSource::Theory => Exploration { moves: theory::moves(&game)?, ..Exploration::default() },
        ExplorerSource::Library => library(caller, &game, offset)?,
    };
    if let Some(opening) = game.opening() {
        exploration.name = Some(opening.name.into());
        exploration.eco = opening.eco.map(String::from);
        exploration.plan = opening.plan.map(String::from);
    }
    for explored in &mut exploration.moves {
        // A move is named only if it leads into another opening.
        explored.name.take_if(|name| Some(&*name) == exploration.name.as_ref());
    }
    Ok(exploration)
}

/// The openings that a game may be given to begin with.
pub fn ballots(variant: Variant) -> Vec<Ballot> {
    openings::ballots(variant).into()
}

/// What every source says about the first move of a line.
fn first_move_of(line: &Game) -> ExploredMove {
    ExploredMove {
        code: line.code(0),
        notation: line.notation(0),
        name: line.opening_at(1).map(|opening| opening.name.into()),
        ..ExploredMove::default()
    }
}

/// Brings the position index up to date in the background, unless that is under way.
pub(crate) fn update_index(store: &Arc<Store>) {
    if !store.is_updating_position_index() {
        let store = Arc::clone(store);
        // Searches are right without the index, so a failure costs only speed.
        drop(blocking(move || Ok(store.update_position_index(1)?)));
    }
}

fn library(caller: &Caller, game: &Game, offset: usize) -> Result<Exploration, ApiError> {
    let found =
        caller.store.games_at(caller.visitor(), game, offset..offset.saturating_add(Exploration::PAGE))?;
    if found.is_index_behind {
        update_index(&caller.store);
    }
    let mut moves = Vec::new();
    for mv in game.now().legal_moves() {
        let line = game.branch(game.ply(), [mv])?;
        if let Some(&(games, results)) = found.moves.get(&line.move_id(0)) {
            moves.push(ExploredMove { games: Some(games), results: Some(results), ..first_move_of(&line) });
        }
    }
    moves.sort_by(|a, b| b.games.cmp(&a.games).then_with(|| a.notation.cmp(&b.notation)));
    Ok(Exploration { moves, total: found.total, games: found.page, ..Exploration::default() })
}
