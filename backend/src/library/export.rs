//! Writing games as PGN or PDN.

use model::{ApiError, Filter, GameId, Variant};

use super::notes;
use crate::caller::Caller;
use crate::players::Visitor;
use crate::record::Record;
use crate::store::{Store, StoreError};

/// One game's text, with the caller's notes and the game's review.
pub struct Download {
    pub id: GameId,
    pub variant: Variant,
    pub text: String,
}

pub fn download(caller: &Caller, link: &GameId) -> Result<Download, ApiError> {
    let record = caller.store.get(link)?;
    let text = notes::pgn_with_review(&caller.store, &record, caller.visitor())?;
    Ok(Download { variant: record.game.variant(), id: record.id, text })
}

/// Writes many games, oldest first, without holding them all in memory or locking the store for long.
pub struct Export {
    visitor: Visitor,
    filter: Filter,
    /// The rowid of the last game written.
    after: i64,
    /// The ids of games that could not be read, and so were left out.
    pub damaged: Vec<GameId>,
}

impl Export {
    pub fn new(visitor: Visitor, filter: Filter) -> Export {
        Export { visitor, filter, after: 0, damaged: Vec::new() }
    }

    pub fn next_batch(&mut self, store: &Store) -> Result<Option<String>, StoreError> {
        let ids = store.ids_after(self.after, &self.visitor, &self.filter)?;
        let Some(&(last, _)) = ids.last() else { return Ok(None) };
        self.after = last;
        let mut text = String::new();
        for (_, id) in ids {
            let pgn = |record: Option<Record>| {
                record.map(|record| notes::pgn(store, &record, &self.visitor)).transpose()
            };
            match store.load(&id).and_then(pgn) {
                Ok(pgn) => text.extend(pgn),
                Err(StoreError::Damaged(_)) => self.damaged.push(id),
                Err(error) => return Err(error),
            }
        }
        Ok(Some(text))
    }
}
