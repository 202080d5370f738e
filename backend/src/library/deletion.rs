//! Deleting games: one game, all that match a filter, or all that came in by one import.

use model::{ApiError, Deletion, ErrorKind, Filter, GameId};

use super::uploads::import_progress;
use crate::caller::Caller;
use crate::explorer;

/// Games are deleted in batches of this size, since a move may have to wait for one batch.
const BATCH: usize = 32;
/// One request deletes at most this many games, so that it is answered within a few seconds.
const GAMES_PER_REQUEST: usize = 4_000;

pub async fn delete(caller: &Caller, id: GameId) -> Result<(), ApiError> {
    let ids = [id.clone()];
    if !caller.run(move |caller| caller.store.may_delete(&id, caller.visitor())).await? {
        return Err(ErrorKind::Forbidden
            .because("This game is not yours alone, so only the server's owner can delete it."));
    }
    delete_all(caller, &ids).await
}

/// Deletes some thousands of the games that match a filter. With `expected`, it refuses unless that many
/// match.
pub async fn delete_matching(
    caller: &Caller,
    filter: Filter,
    expected: Option<usize>,
) -> Result<Deletion, ApiError> {
    filter.check()?;
    let total = count(caller, filter.clone()).await?;
    if let Some(expected) = expected.filter(|&expected| expected != total) {
        return Err(ErrorKind::Conflict.because(format!(
            "The filter now finds {}, not {expected}, so none was deleted.",
            model::counted(total, "game")
        )));
    }
    delete_some(caller, filter, false).await
}

/// Deletes some thousands of an import's games. A game that has been saved over holds the player's own work,
/// and is kept.
pub async fn undo_import(caller: &Caller, id: String) -> Result<Deletion, ApiError> {
    let report = caller.run(move |caller| import_progress(caller, &id)).await?;
    if !report.is_done {
        return Err(ErrorKind::Conflict.because("That import is still running. Cancel it first."));
    }
    delete_some(caller, Filter { import: Some(report.id), ..Filter::default() }, true).await
}

async fn delete_some(caller: &Caller, filter: Filter, spares_changed: bool) -> Result<Deletion, ApiError> {
    let wanted = filter.clone();
    let ids = caller
        .run(move |caller| {
            Ok(caller.store.deletable(caller.visitor(), &wanted, spares_changed, GAMES_PER_REQUEST)?)
        })
        .await?;
    delete_all(caller, &ids).await?;
    let is_done = ids.len() < GAMES_PER_REQUEST;
    let kept = if is_done { count(caller, filter).await? } else { 0 };
    Ok(Deletion { deleted: ids.len(), kept, is_done })
}

async fn count(caller: &Caller, filter: Filter) -> Result<usize, ApiError> {
    caller.run(move |caller| Ok(caller.store.count(caller.visitor(), &filter)?)).await
}

async fn delete_all(caller: &Caller, ids: &[GameId]) -> Result<(), ApiError> {
    for batch in ids.chunks(BATCH).map(<[GameId]>::to_vec) {
        caller.games.delete(batch.clone()).await?;
        let cancel_reviews = caller.run(move |caller| {
            for id in &batch {
                caller.reviews.cancel(id);
            }
            Ok(())
        });
        cancel_reviews.await?;
    }
    explorer::update_index(&caller.store);
    Ok(())
}
