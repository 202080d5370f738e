//! The network's delay between the server and a page. A player's clock gives it back on each move.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;

/// The most time that one move gets back. A page can feign a delay, and so gain this much.
const CAP: Duration = Duration::from_millis(500);
/// The delay is the median of this many round trips, so that one slow answer does not count.
const SAMPLES: usize = 5;

/// One socket's delay. The socket measures it, and the game that it follows reads it.
#[derive(Clone, Default)]
pub struct Delay(Arc<Mutex<VecDeque<Duration>>>);

impl Delay {
    pub fn record(&self, round_trip: Duration) {
        let mut latest = self.0.lock();
        latest.push_front(round_trip);
        latest.truncate(SAMPLES);
    }

    /// The time that a move gets back. The opponent's move travels one way and the reply the other, so that is a
    /// whole round trip.
    pub fn allowance(&self) -> Duration {
        let mut latest = Vec::from(self.0.lock().clone());
        latest.sort_unstable();
        latest.get(latest.len().saturating_sub(1) / 2).map_or(Duration::ZERO, |median| CAP.min(*median))
    }

    pub fn is_same(&self, other: &Delay) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_allowance_is_the_median_of_the_latest_round_trips_up_to_the_cap() {
        let delay = Delay::default();
        let after = |trips: &[u64]| {
            trips.iter().for_each(|&millis| delay.record(Duration::from_millis(millis)));
            delay.allowance().as_millis()
        };
        assert_eq!(
            [after(&[]), after(&[80, 9_000, 90]), after(&[9_000; 3]), after(&[20; 3])],
            [0, 90, 500, 20]
        );
    }
}
