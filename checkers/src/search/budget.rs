//! When a search ends.

use std::time::{Duration, Instant};

use engine::search::{Limits, MAX_DEPTH, Signals};

/// A clock's time is spread over this many more moves.
const HORIZON: u32 = 25;
/// The clock and the stop signal are looked at once in this many nodes.
const POLL_NODES: u64 = 1024;

pub struct Budget<'a> {
    limits: Limits,
    signals: &'a Signals,
    began: Instant,
    time: Option<Duration>,
    nodes: u64,
    /// The first depth always finishes, so that there is a move to play.
    may_stop: bool,
}

impl<'a> Budget<'a> {
    pub fn new(limits: Limits, signals: &'a Signals) -> Budget<'a> {
        let share = limits.clock.map(|clock| {
            (clock.remaining / HORIZON).saturating_add(clock.increment / 2).min(clock.remaining / 2)
        });
        let time = share.into_iter().chain(limits.time).min();
        Budget { limits, signals, began: Instant::now(), time, nodes: 0, may_stop: false }
    }

    pub fn max_depth(&self) -> i32 {
        self.limits.depth.map_or(MAX_DEPTH, |depth| depth.clamp(1, MAX_DEPTH)) as i32
    }

    /// The most nodes that the search could visit, roughly.
    pub fn reach(&self) -> u64 {
        self.limits.nodes.unwrap_or(u64::MAX).min(8_u64.saturating_pow(self.max_depth() as u32))
    }

    /// Counts a node, or returns `None` if the search must end now.
    pub fn spend(&mut self) -> Option<()> {
        self.nodes += 1;
        let is_spent = self.limits.nodes.is_some_and(|most| self.nodes > most)
            || self.nodes.is_multiple_of(POLL_NODES) && self.is_late();
        (!(is_spent && self.may_stop)).then_some(())
    }

    pub fn allows_another_depth(&mut self) -> bool {
        self.may_stop = true;
        !self.is_late()
    }

    fn is_late(&self) -> bool {
        self.signals.is_stopped() || self.time.is_some_and(|time| self.began.elapsed() >= time)
    }
}
