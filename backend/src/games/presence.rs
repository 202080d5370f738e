//! Tracks which players have a game open, and how long an absent player has been away.

use std::time::{Duration, Instant};

use engine::Color;
use model::Sides;

use super::game_time;
use crate::players::Visitor;
use crate::record::Record;

#[derive(Clone)]
pub struct Presence {
    /// One entry for each socket that follows the game. A spectator may yet take a seat.
    followers: Vec<Visitor>,
    /// When each player was last here.
    last_seen: Sides<Instant>,
}

impl Presence {
    /// Starts with nobody here, and nobody away since before `last_seen`.
    pub fn new(last_seen: Instant) -> Presence {
        Presence { followers: Vec::new(), last_seen: Sides::from_fn(|_| last_seen) }
    }

    /// Forgets any absence so far.
    pub fn count_from_now(&mut self) {
        self.last_seen = Sides::from_fn(|_| game_time::now());
    }

    pub fn is_empty(&self) -> bool {
        self.followers.is_empty()
    }

    pub fn arrive(&mut self, visitor: Visitor) {
        self.followers.push(visitor);
    }

    pub fn leave(&mut self, visitor: &Visitor, record: &Record) {
        let is_same =
            |follower: &Visitor| follower.browser == visitor.browser && follower.player == visitor.player;
        if let Some(place) = self.followers.iter().position(is_same) {
            self.followers.swap_remove(place);
        }
        self.record_activity(visitor, record);
    }

    /// Records that a player has just moved or made an offer, which shows presence even with no socket.
    pub fn record_activity(&mut self, visitor: &Visitor, record: &Record) {
        if let Some(color) = seat_of(visitor, record) {
            self.last_seen[color] = game_time::now();
        }
    }

    /// When each player left, or `None` for one who is here.
    pub fn departures(&self, record: &Record) -> Sides<Option<Instant>> {
        let is_here =
            |color: Color| self.followers.iter().any(|visitor| seat_of(visitor, record) == Some(color));
        Sides::from_fn(|color| (!is_here(color)).then_some(self.last_seen[color]))
    }
}

pub fn seat_of(visitor: &Visitor, record: &Record) -> Option<Color> {
    record.friends()?.seat_of(visitor)
}

pub fn millis(duration: Duration) -> u32 {
    duration.as_millis().try_into().unwrap_or(u32::MAX)
}
