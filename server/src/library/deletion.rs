//! Deleting games: one, all that match a filter, or all that came in by one import.

use model::{ApiError, Deletion, ErrorKind, Filter};

use crate::caller::Caller;
use crate::explorer;
use crate::games::Games;
use crate::review::Reviews;
use crate::store::missing;

/// A move may have to wait for one batch.
const BATCH: usize = 32;
/// One request deletes no more, so that it is answered in a few seconds.
const STEP: usize = 4_000;

pub struct Deleter<'a> {
    pub caller: &'a Caller,
    pub games: &'a Games,
    pub reviews: &'a Reviews,
}

impl Deleter<'_> {
    pub async fn one(&self, id: String) -> Result<(), ApiError> {
        let check = self.caller.run(move |Caller { store, visitor, .. }| {
            if store.find(&id)?.ok_or_else(|| missing(&id))?.may_be_deleted_by(visitor) {
                Ok(id)
            } else {
                Err(ErrorKind::Forbidden
                    .because("This game is not yours alone, so only the server's owner can delete it."))
            }
        });
        self.delete(vec![check.await?]).await.inspect(|()| explorer::update_index(&self.caller.store))
    }

    pub async fn matching(&self, filter: Filter, expected: Option<usize>) -> Result<Deletion, ApiError> {
        let total = self.count(&filter).await?;
        if let Some(expected) = expected.filter(|&expected| expected != total) {
            return Err(ErrorKind::Conflict.because(format!(
                "The filter now finds {}, not {expected}, so none was deleted.",
                model::counted(total, "game")
            )));
        }
        self.step(filter, false).await
    }

    /// A game that has been saved over since has the user's own work in it, and is kept.
    pub async fn import(&self, id: String) -> Result<Deletion, ApiError> {
        self.step(Filter { import: Some(id), ..Filter::default() }, true).await
    }

    async fn step(&self, filter: Filter, spares_changed: bool) -> Result<Deletion, ApiError> {
        let own = filter.clone();
        let find = self.caller.run(move |Caller { store, visitor, .. }| {
            Ok(store.deletable(visitor, &own, spares_changed, STEP)?)
        });
        let ids = find.await?;
        for batch in ids.chunks(BATCH) {
            self.delete(batch.to_vec()).await?;
        }
        explorer::update_index(&self.caller.store);
        let is_done = ids.len() < STEP;
        Ok(Deletion {
            deleted: ids.len(),
            kept: if is_done { self.count(&filter).await? } else { 0 },
            is_done,
        })
    }

    async fn count(&self, filter: &Filter) -> Result<usize, ApiError> {
        let filter = filter.clone();
        self.caller.run(move |Caller { store, visitor, .. }| Ok(store.count(visitor, &filter)?)).await
    }

    async fn delete(&self, ids: Vec<String>) -> Result<(), ApiError> {
        self.games.delete(ids.clone()).await?;
        let reviews = self.reviews.clone();
        self.caller
            .run(move |_| {
                ids.iter().for_each(|id| reviews.cancel(id));
                Ok(())
            })
            .await
    }
}
