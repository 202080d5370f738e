//! The library's list of games.

use model::{ApiError, Filter, GameList, ImportList};

use super::uploads::record_interrupted_imports;
use crate::caller::Caller;
use crate::review;

/// One page of the caller's games that match a filter, with the caller's latest imports.
pub fn list(caller: &Caller, filter: &Filter, offset: usize) -> Result<GameList, ApiError> {
    filter.check()?;
    let store = &caller.store;
    let visitor = caller.visitor();
    let page = store.list(visitor, filter, offset)?;
    let ImportList { imports, has_more } = imports(caller, 0)?;
    Ok(GameList {
        total: page.total,
        by_name: page.by_name,
        games: page
            .games
            .into_iter()
            .map(|game| review::with_accuracy(store, game))
            .collect::<Result<_, _>>()?,
        is_guest: !visitor.is_owner(),
        has_guests: visitor.is_owner() && store.has_guests_games()?,
        being_deleted: store.count_being_deleted(visitor)?,
        imports,
        has_more_imports: has_more,
    })
}

/// One page of the caller's imports, the latest first.
pub fn imports(caller: &Caller, offset: usize) -> Result<ImportList, ApiError> {
    record_interrupted_imports(caller)?;
    Ok(caller.store.imports(&caller.visitor().player, offset)?)
}
