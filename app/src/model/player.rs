//! Who sits on one side of the board.

use std::ops::RangeInclusive;

use engine::search::Level;
use serde::{Deserialize, Serialize};

/// In JSON: `"human"`, `{"level": 4}` or `{"custom": {"depth": 6, "millis": 500}}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Player {
    Human,
    Level(Level),
    /// The full-strength engine, stopping at whichever limit comes first.
    Custom {
        depth: u32,
        millis: u32,
    },
}

impl Player {
    pub const DEPTHS: RangeInclusive<u32> = 1..=engine::search::MAX_DEPTH;
    pub const MILLIS: RangeInclusive<u32> = 10..=60_000;

    pub fn is_human(self) -> bool {
        self == Player::Human
    }
}
