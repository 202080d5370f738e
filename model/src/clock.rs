//! Time controls, and the clocks of a game.

use std::fmt;
use std::ops::RangeInclusive;

use engine::Color;
use serde::{Deserialize, Serialize};

use crate::Sides;

/// In seconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TimeControl {
    pub base: u32,
    #[serde(default)]
    pub increment: u32,
}

impl TimeControl {
    pub const BASES: RangeInclusive<u32> = 1..=3 * 60 * 60;
    pub const INCREMENTS: RangeInclusive<u32> = 0..=180;
}

/// As players say it: minutes, then seconds, such as `5+3`.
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
    pub millis: Sides<u32>,
    pub running: Option<Color>,
}
