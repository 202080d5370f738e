//! The requests that have reached the server and wait for their game.
//!
//! A move is timed from its arrival, and nobody loses on time while a move that came in time is waiting.
//! So a slow disk or a busy server costs a player nothing.

use std::sync::Arc;
use std::time::Instant;

use parking_lot::Mutex;

use super::game_time;

#[derive(Clone, Default)]
pub struct Arrivals(Arc<Mutex<Vec<Instant>>>);

/// A request that counts as waiting until this value is dropped.
pub struct PendingRequest {
    pub arrived_at: Instant,
    arrivals: Arrivals,
}

impl Arrivals {
    pub fn note(&self) -> PendingRequest {
        let mut waiting = self.0.lock();
        let arrived_at = game_time::now();
        waiting.push(arrived_at);
        PendingRequest { arrived_at, arrivals: self.clone() }
    }

    /// Every request that came before this moment has been dealt with.
    pub fn settled_until(&self) -> Instant {
        let waiting = self.0.lock();
        waiting.first().copied().unwrap_or_else(game_time::now)
    }
}

impl Drop for PendingRequest {
    fn drop(&mut self) {
        let mut waiting = self.arrivals.0.lock();
        if let Some(place) = waiting.iter().position(|&moment| moment == self.arrived_at) {
            waiting.remove(place);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_stands_at_the_oldest_waiting_request() {
        let arrivals = Arrivals::default();
        let first = arrivals.note();
        let second = arrivals.note();
        assert_eq!(arrivals.settled_until(), first.arrived_at);
        drop(first);
        assert_eq!(arrivals.settled_until(), second.arrived_at);
        drop(second);
        let now = game_time::now();
        assert!(arrivals.settled_until() >= now);
    }
}
