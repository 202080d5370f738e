//! A game's clocks, as plain arithmetic. The live game says how much time has passed.

use model::TimeControl;
use serde::{Deserialize, Serialize};

/// Each side's first move is free, so that nobody loses time before they have sat down.
pub const FREE_PLIES: usize = 2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clock {
    pub control: TimeControl,
    /// The mover's milliseconds after each move, which is what lets a takeback rewind the clocks.
    pub times: Vec<u32>,
    /// The milliseconds used in the current turn.
    #[serde(skip)]
    pub spent: u32,
}

impl Clock {
    pub fn new(control: TimeControl) -> Clock {
        Clock { control, times: Vec::new(), spent: 0 }
    }

    fn after_move(&self, moves_ago: usize) -> u32 {
        self.times.iter().nth_back(moves_ago).copied().unwrap_or(self.control.base.saturating_mul(1000))
    }

    /// The milliseconds left to the side to move.
    pub fn mover_millis(&self) -> u32 {
        self.after_move(1).saturating_sub(self.spent)
    }

    /// The milliseconds left to the other side.
    pub fn opponent_millis(&self) -> u32 {
        self.after_move(0)
    }

    pub fn has_started(&self) -> bool {
        self.times.len() >= FREE_PLIES
    }

    /// Ends the turn.
    pub fn press(&mut self) {
        let increment = if self.has_started() { self.control.increment.saturating_mul(1000) } else { 0 };
        self.times.push(self.mover_millis().saturating_add(increment));
        self.spent = 0;
    }

    pub fn rewind_to(&mut self, ply: usize) {
        self.times.truncate(ply);
        self.spent = 0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_increment_begins_with_the_clock_and_a_takeback_gives_time_back() {
        let mut clock = Clock::new(TimeControl { base: 60, increment: 2 });
        for spent in [0, 0, 10_000, 500] {
            clock.spent = spent;
            clock.press();
        }
        clock.spent = 1_000;
        assert_eq!((clock.mover_millis(), clock.opponent_millis()), (51_000, 61_500));
        clock.rewind_to(3);
        assert_eq!((clock.mover_millis(), clock.opponent_millis()), (60_000, 52_000));
    }
}
