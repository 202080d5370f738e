//! Tracks which players have a game open, and how long an absent player has been away.

use std::time::{Duration, Instant};

use engine::Color;
use model::Sides;

use super::{Delay, game_time};
use crate::players::Visitor;
use crate::record::Record;

#[derive(Clone)]
pub struct Presence {
    /// One entry for each socket that follows the game. A spectator may yet take a seat.
    followers: Vec<(Visitor, Delay)>,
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

    pub fn arrive(&mut self, visitor: Visitor, delay: Delay) {
        self.followers.push((visitor, delay));
    }

    /// Removes the socket that has this `delay`.
    pub fn leave(&mut self, visitor: &Visitor, delay: &Delay, record: &Record) {
        if let Some(place) = self.followers.iter().position(|(_, own)| own.is_same(delay)) {
            self.followers.swap_remove(place);
        }
        self.record_activity(visitor, record);
    }

    /// The time that the side to move gets back for the network's delay, by its quickest socket.
    pub fn allowance(&self, record: &Record) -> Duration {
        let movers =
            self.followers.iter().filter(|(visitor, _)| record.seats_of(visitor).contains(&record.turn()));
        movers.map(|(_, delay)| delay.allowance()).min().unwrap_or_default()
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
            |color: Color| self.followers.iter().any(|(visitor, _)| seat_of(visitor, record) == Some(color));
        Sides::from_fn(|color| (!is_here(color)).then_some(self.last_seen[color]))
    }
}

pub fn seat_of(visitor: &Visitor, record: &Record) -> Option<Color> {
    record.friends()?.seat_of(visitor)
}

pub fn millis(duration: Duration) -> u32 {
    duration.as_millis().try_into().unwrap_or(u32::MAX)
}
