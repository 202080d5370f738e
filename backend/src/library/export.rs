//! Writing games as PGN or PDN.

use model::{ApiError, Filter, GameId, Sides, Variant, file_stem};

use super::notes;
use crate::caller::Caller;
use crate::players::Visitor;
use crate::record::Record;
use crate::store::{Store, StoreError};

/// What a download is called. The variant decides the extension.
pub struct FileName {
    pub stem: String,
    pub variant: Variant,
}

impl FileName {
    fn of(record: &Record) -> FileName {
        let players = Sides::from_fn(|color| {
            if record.is_played_here() { Some(record.title(color)) } else { record.names[color].clone() }
        });
        let event = record.transcript().and_then(|transcript| transcript.event.as_deref());
        let variant = record.game.variant();
        let players = variant.sides().map(|side| players[side].as_deref());
        FileName { stem: file_stem(players, event, record.date.as_deref()), variant }
    }
}

/// One game's text, with the caller's notes and the game's review.
pub struct Download {
    pub name: FileName,
    pub text: String,
}

pub fn download(caller: &Caller, link: &GameId) -> Result<Download, ApiError> {
    let record = caller.store.get(link)?;
    let text = notes::pgn_with_review(&caller.store, &record, caller.visitor())?;
    Ok(Download { name: FileName::of(&record), text })
}

/// The name for a download of the games that match a filter. It is PDN if they are all checkers.
pub fn file_name(caller: &Caller, filter: &Filter) -> Result<FileName, ApiError> {
    let (store, visitor) = (&caller.store, caller.visitor());
    if let [(_, id)] = &store.ids_after(0, visitor, filter)?[..]
        && let Ok(record) = store.get(id)
    {
        return Ok(FileName::of(&record));
    }
    let is_all_checkers = || {
        let checkers =
            store.count(visitor, &Filter { variant: Some(Variant::Checkers), ..filter.clone() })?;
        Ok::<_, StoreError>(checkers > 0 && checkers == store.count(visitor, filter)?)
    };
    let variant = match filter.variant {
        Some(variant) => variant,
        None if is_all_checkers()? => Variant::Checkers,
        None => Variant::default(),
    };
    Ok(FileName { stem: "hoplite-games".into(), variant })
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
