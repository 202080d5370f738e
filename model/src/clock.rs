//! Time controls, and the clocks of a game.

use std::fmt;
use std::ops::RangeInclusive;

use engine::Color;
use serde::{Deserialize, Serialize};

use crate::Sides;

/// How much time each side has for a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TimeControl {
    /// Each side's time at the start, in seconds.
    pub base: u32,
    /// The seconds that a side gains with each move.
    #[serde(default)]
    pub increment: u32,
}

impl TimeControl {
    pub const BASES: RangeInclusive<u32> = 1..=3 * 60 * 60;
    pub const INCREMENTS: RangeInclusive<u32> = 0..=180;
}

/// Writes the base in minutes and the increment in seconds, such as `5+3`.
impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.base % 60 {
            0 => write!(f, "{}+{}", self.base / 60, self.increment),
            seconds => write!(f, "{}:{seconds:02}+{}", self.base / 60, self.increment),
        }
    }
}

/// The clocks at the moment when a snapshot was sent.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clocks {
    pub control: TimeControl,
    /// Each side's remaining time, in milliseconds.
    pub millis: Sides<u32>,
    /// The side whose clock is running, if either is.
    pub running: Option<Color>,
}
