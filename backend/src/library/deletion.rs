//! Deleting games: one game, all that match a filter, or all that came in by one import.

use std::sync::Arc;

use model::{ApiError, Deletion, DeletionPlan, ErrorKind, Filter, GameId};

use super::uploads::import_progress;
use crate::blocking::blocking;
use crate::caller::{Backend, Caller};
use crate::explorer;
use crate::store::Doomed;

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

/// Counts what deleting the games of a filter would take or, with no filter, what undoing an import would.
pub fn plan_deletion(
    caller: &Caller,
    filter: Option<Filter>,
    import: Option<String>,
) -> Result<DeletionPlan, ApiError> {
    let doomed = match (filter, import) {
        (Some(filter), None) => filter.check().map(|()| Doomed::Matching(filter))?,
        (None, Some(id)) => Doomed::Import(import_progress(caller, &id)?.id),
        _ => return Err(ErrorKind::Invalid.because("Give either a filter or an import's id.")),
    };
    Ok(caller.store.plan_deletion(caller.visitor(), &doomed)?)
}

/// Deletes the games that match a filter. With `expected`, it refuses unless that many match.
pub async fn delete_matching(
    caller: &Caller,
    filter: Filter,
    expected: Option<usize>,
) -> Result<Deletion, ApiError> {
    filter.check()?;
    let counted = filter.clone();
    let total = caller.run(move |caller| Ok(caller.store.count(caller.visitor(), &counted)?)).await?;
    if let Some(expected) = expected.filter(|&expected| expected != total) {
        return Err(ErrorKind::Conflict.because(format!(
            "The filter now finds {}, not {expected}, so none was deleted.",
            model::counted(total, "game")
        )));
    }
    delete_some(caller, Doomed::Matching(filter)).await
}

pub async fn undo_import(caller: &Caller, id: String) -> Result<Deletion, ApiError> {
    let report = caller.run(move |caller| import_progress(caller, &id)).await?;
    if !report.is_done {
        return Err(ErrorKind::Conflict.because("That import is still running. Cancel it first."));
    }
    delete_some(caller, Doomed::Import(report.id)).await
}

/// Deletes some thousands of games. The rest go with the next request, or else by [`finish_deletions`].
async fn delete_some(caller: &Caller, doomed: Doomed) -> Result<Deletion, ApiError> {
    let _request = caller.deletions.begin_request().await;
    let wanted = doomed.clone();
    let ids = caller.run(move |caller| Ok(caller.store.begin_deletion(caller.visitor(), &wanted)?)).await?;
    let deleted = ids.len().min(GAMES_PER_REQUEST);
    delete_all(caller, &ids[..deleted]).await?;
    if deleted < ids.len() {
        return Ok(Deletion { deleted, kept: 0, is_done: false });
    }
    let kept = caller.run(move |caller| Ok(caller.store.end_deletion(caller.visitor(), &doomed)?)).await?;
    Ok(Deletion { deleted, kept, is_done: true })
}

/// Finishes the deletions that a closed page or a stopped server has left half done. It never returns.
pub(crate) async fn finish_deletions(backend: Arc<Backend>) {
    loop {
        let store = Arc::clone(&backend.store);
        // After a failure the games stay listed, and go with the next deletion or the next start.
        if let Ok(ids) = blocking(move || Ok(store.unfinished_deletion()?)).await
            && !ids.is_empty()
        {
            _ = delete_all(&backend, &ids).await;
        }
        backend.deletions.wait_for_last_request().await;
    }
}

pub async fn delete_all(backend: &Backend, ids: &[GameId]) -> Result<(), ApiError> {
    for batch in ids.chunks(BATCH) {
        backend.games.delete(batch.to_vec()).await?;
        for id in batch {
            backend.reviews.cancel(id);
        }
    }
    explorer::update_index(&backend.store);
    backend.classroom.announce_change();
    Ok(())
}
