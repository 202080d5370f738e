//! Repeated measurements of a duration, and their percentiles.

use std::fmt;
use std::time::Duration;

/// Durations, sorted with the shortest first.
pub struct Timings(Vec<Duration>);

impl FromIterator<Duration> for Timings {
    fn from_iter<I: IntoIterator<Item = Duration>>(durations: I) -> Timings {
        let mut durations = Vec::from_iter(durations);
        durations.sort_unstable();
        Timings(durations)
    }
}

impl Timings {
    /// Returns the duration at a percentile, or NaN if nothing was measured.
    pub fn percentile_millis(&self, percent: usize) -> f64 {
        let rank = (self.0.len() * percent).div_ceil(100).saturating_sub(1);
        self.0.get(rank).map_or(f64::NAN, |duration| 1e3 * duration.as_secs_f64())
    }
}

impl fmt::Display for Timings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [median, p99, worst] = [50, 99, 100].map(|percent| self.percentile_millis(percent));
        write!(f, "median {median:.1} ms, p99 {p99:.1} ms, worst {worst:.1} ms, of {}", self.0.len())
    }
}
