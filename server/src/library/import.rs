//! Storing the games of a PGN text, a batch at a time.

use std::io::Read;

use arbiter::pgn::{Entry, Lines, Reader};

use crate::access::Visitor;
use crate::record::{Record, text};
use crate::store::{Store, StoreError};

/// A batch costs one sync. It is small enough that a move in a running game does not wait long for it.
const BATCH_GAMES: usize = 256;
const BATCH_BYTES: usize = 1 << 20;

pub enum Event<'a> {
    /// These games are now on the disk.
    Stored(&'a [Record]),
    Refused(String),
    Remark(String),
}

/// Stores every good game, and reports each bad one. It stops only if the store fails.
pub fn import(
    store: &Store,
    importer: &Visitor,
    lines: Lines<impl Read>,
    mut report: impl FnMut(Event),
) -> Result<(), StoreError> {
    let (mut batch, mut bytes, mut games) = (Vec::new(), 0, 0_u64);
    let mut entries = Reader::new(lines);
    loop {
        let entry = entries.next();
        if !batch.is_empty() && (entry.is_none() || batch.len() >= BATCH_GAMES || bytes >= BATCH_BYTES) {
            store.save(&batch)?;
            report(Event::Stored(&batch));
            (batch, bytes) = (Vec::new(), 0);
        }
        games += u64::from(matches!(entry, Some(Entry::Game(_))));
        match entry {
            Some(Entry::Game(Ok(document))) => {
                let record = text::record(*document, importer);
                bytes += record.pgn.as_ref().map_or(0, |text| text.len());
                batch.push(record);
            }
            Some(Entry::Game(Err(error))) => report(Event::Refused(format!("game {games}, {error}"))),
            Some(Entry::Remark(remark)) => report(Event::Remark(remark.to_string())),
            None => break,
        }
    }
    if games == 0 {
        report(Event::Refused("no game was found".into()));
    }
    Ok(())
}
