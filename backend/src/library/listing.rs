//! The library's list of games.

use model::{ApiError, Filter, GameList};

use super::uploads::record_interrupted_imports;
use crate::caller::Caller;
use crate::review;

/// One page of the caller's games that match a filter, with the caller's latest imports.
pub fn list(caller: &Caller, filter: &Filter, offset: usize) -> Result<GameList, ApiError> {
    filter.check()?;
    let store = &caller.store;
    let (total, games) = store.list(caller.visitor(), filter, offset)?;
    record_interrupted_imports(caller)?;
    Ok(GameList {
        total,
        games: games.into_iter().map(|game| review::with_accuracy(store, game)).collect::<Result<_, _>>()?,
        is_guest: !caller.visitor().is_owner(),
        imports: store.latest_imports(&caller.visitor().player)?,
    })
}
