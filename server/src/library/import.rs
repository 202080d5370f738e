//! Storing the games of a PGN text, a batch at a time.

use std::io::Read;

use arbiter::pgn::{Entry, Lines, Reader};

use super::quota::Quota;
use crate::access::Visitor;
use crate::record::{Record, text};
use crate::store::{Store, StoreError};

const BATCH_BYTES: usize = 1 << 20;

pub enum Event<'a> {
    /// These games are now on the disk.
    Stored(&'a [Record]),
    Refused(String),
    Remark(String),
}

/// Stores every good game, and reports each bad one. It stops only at a guest's quota, or if the store fails.
///
/// A batch costs one sync, and a move may have to wait for one batch.
pub fn import(
    store: &Store,
    importer: &Visitor,
    lines: Lines<impl Read>,
    batch_games: usize,
    mut report: impl FnMut(Event),
) -> Result<(), StoreError> {
    let (mut batch, mut bytes, mut games) = (Vec::new(), 0, 0_u64);
    let (mut entries, mut quota, mut is_full) = (Reader::new(lines), Quota::of(store, importer)?, false);
    loop {
        let entry = if is_full { None } else { entries.next() };
        if !batch.is_empty() && (entry.is_none() || batch.len() >= batch_games || bytes >= BATCH_BYTES) {
            store.save(&batch)?;
            report(Event::Stored(&batch));
            (batch, bytes) = (Vec::new(), 0);
        }
        games += u64::from(matches!(entry, Some(Entry::Game(_))));
        match entry {
            Some(Entry::Game(Ok(document))) => {
                let record = text::record(*document, importer);
                if let Err(refusal) = quota.spend(&record) {
                    report(Event::Refused(format!("game {games} and those after it: {refusal}")));
                    is_full = true;
                    continue;
                }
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
