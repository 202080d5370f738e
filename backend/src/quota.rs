//! How much a guest may import, save and play. The owner has no limit.

use model::{ApiError, ErrorKind};

use crate::players::{PlayerId, Visitor};
use crate::record::Record;
use crate::store::{Store, StoreError, Usage};

const EACH_GUEST: u64 = 16 << 20;
/// A guest can become a new one by dropping their cookie, so there is a limit for all of them too.
const ALL_GUESTS: u64 = 128 << 20;
/// What a game takes on the disk beside its text.
const GAME_BYTES: u64 = 1 << 10;

/// The games that a guest, and all guests together, may have begun here and not deleted.
const EACH_GUESTS_GAMES: u64 = 5_000;
const ALL_GUESTS_GAMES: u64 = 100_000;

/// Refuses a new game that would be a guest's, if they or all guests have too many.
pub fn require_room_for_game(store: &Store, player: &PlayerId) -> Result<(), ApiError> {
    if player == store.owner() {
        return Ok(());
    }
    let [own, all] = store.count_played_games(player)?;
    for (count, limit, whose) in
        [(own, EACH_GUESTS_GAMES, "A guest"), (all, ALL_GUESTS_GAMES, "All guests together")]
    {
        if count >= limit {
            return Err(ErrorKind::TooMany.because(format!(
                "{whose} may keep at most {limit} played games here. Delete some to make room."
            )));
        }
    }
    Ok(())
}

pub struct Quota {
    /// The bytes left to this visitor.
    own: u64,
    /// The bytes left to all guests together.
    shared: u64,
}

impl Quota {
    pub fn of(store: &Store, visitor: &Visitor) -> Result<Quota, StoreError> {
        if visitor.is_owner() {
            return Ok(Quota { own: u64::MAX, shared: u64::MAX });
        }
        let bytes = |usage: Usage| usage.games * GAME_BYTES + usage.bytes;
        Ok(Quota {
            own: EACH_GUEST.saturating_sub(bytes(store.usage_of(&visitor.player)?)),
            shared: ALL_GUESTS.saturating_sub(bytes(store.usage_of_all_guests()?)),
        })
    }

    pub fn has_room(&self, bytes: u64) -> bool {
        bytes <= self.own.min(self.shared)
    }

    /// Gives back the room of a game that is replaced, or is not stored after all.
    pub fn refund(&mut self, bytes: u64) {
        self.own = self.own.saturating_add(bytes);
        self.shared = self.shared.saturating_add(bytes);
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
    GAME_BYTES + record.transcript().map_or(0, |transcript| transcript.pgn.len() as u64)
}
