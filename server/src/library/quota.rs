//! How much a guest may import and save. The owner has no limit.

use model::{ApiError, ErrorKind};

use crate::access::{Key, Visitor};
use crate::record::Record;
use crate::store::{Store, StoreError};

const EACH_GUEST: u64 = 16 << 20;
/// A guest can become a new one by dropping their cookie, so there is a limit for all of them too.
const ALL_GUESTS: u64 = 128 << 20;
/// What a game takes on the disk beside its text.
const GAME_BYTES: u64 = 1 << 10;

pub struct Quota {
    /// The bytes left, to this visitor and to all guests.
    own: u64,
    shared: u64,
}

impl Quota {
    pub fn of(store: &Store, visitor: &Visitor) -> Result<Quota, StoreError> {
        let Some(key) = visitor.as_creator() else { return Ok(Quota { own: u64::MAX, shared: u64::MAX }) };
        let used = |guest: Option<&Key>| -> Result<u64, StoreError> {
            let (games, bytes) = store.guest_documents(guest)?;
            Ok(games * GAME_BYTES + bytes + store.guest_notes(guest.map(|key| &*key.0))?)
        };
        Ok(Quota {
            own: EACH_GUEST.saturating_sub(used(Some(&key))?),
            shared: ALL_GUESTS.saturating_sub(used(None)?),
        })
    }

    pub fn has_room(&self, bytes: u64) -> bool {
        bytes <= self.own.min(self.shared)
    }

    /// Gives back the room of a game that is replaced, or is not stored after all.
    pub fn refund(&mut self, bytes: u64) {
        (self.own, self.shared) = (self.own.saturating_add(bytes), self.shared.saturating_add(bytes));
    }

    pub fn spend(&mut self, bytes: u64) -> Result<(), ApiError> {
        let refuse = |whose: &str, limit: u64| {
            ErrorKind::TooMany.because(format!(
                "{whose} may keep at most {} MiB of imported games, analyses and notes here. Delete some to make room.",
                limit >> 20
            ))
        };
        self.own = self.own.checked_sub(bytes).ok_or_else(|| refuse("A guest", EACH_GUEST))?;
        self.shared =
            self.shared.checked_sub(bytes).ok_or_else(|| refuse("All guests together", ALL_GUESTS))?;
        Ok(())
    }
}

pub fn cost(record: &Record) -> u64 {
    GAME_BYTES + record.pgn.as_ref().map_or(0, |text| text.len() as u64)
}
