//! Tracks which players have a game open, and how long an absent player has been away.

use std::time::{Duration, Instant};

use engine::Color;
use model::Sides;

use crate::players::BrowserKey;
use crate::record::Record;

#[derive(Clone)]
pub struct Presence {
    /// One entry for each socket that follows the game. A spectator may yet take a seat.
    followers: Vec<BrowserKey>,
    /// When each player was last here. It starts when the game is loaded, so a server's downtime counts
    /// against nobody.
    last_seen: Sides<Instant>,
}

impl Presence {
    pub fn new() -> Presence {
        Presence { followers: Vec::new(), last_seen: Sides::from_fn(|_| Instant::now()) }
    }

    pub fn is_empty(&self) -> bool {
        self.followers.is_empty()
    }

    pub fn arrive(&mut self, key: BrowserKey) {
        self.followers.push(key);
    }

    pub fn leave(&mut self, key: &BrowserKey, record: &Record) {
        if let Some(place) = self.followers.iter().position(|follower| follower == key) {
            self.followers.swap_remove(place);
        }
        self.record_activity(key, record);
    }

    /// Records that a player has just moved or made an offer, which shows presence even with no socket.
    pub fn record_activity(&mut self, key: &BrowserKey, record: &Record) {
        if let Some(color) = seat_of(key, record) {
            self.last_seen[color] = Instant::now();
        }
    }

    /// When each player left, or `None` for one who is here.
    pub fn departures(&self, record: &Record) -> Sides<Option<Instant>> {
        let is_here = |color: Color| self.followers.iter().any(|key| seat_of(key, record) == Some(color));
        Sides::from_fn(|color| (!is_here(color)).then_some(self.last_seen[color]))
    }
}

pub fn seat_of(key: &BrowserKey, record: &Record) -> Option<Color> {
    record.friends()?.seat_of(key)
}

pub fn millis(duration: Duration) -> u32 {
    duration.as_millis().try_into().unwrap_or(u32::MAX)
}
