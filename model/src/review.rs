//! The engine's review of a finished game.

use serde::{Deserialize, Serialize};

use crate::{Move, Opening, Sides};

/// A review that is under way, or done when it has its report.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Review {
    /// Positions searched, and positions in all.
    pub done: usize,
    pub total: usize,
    pub report: Option<Report>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// White's winning chances, from 0 to 100, at the start and after each move.
    pub chances: Vec<f64>,
    /// From 0 to 100; `None` for a side that made no move.
    pub accuracy: Sides<Option<f64>>,
    pub faults: Vec<FaultyMove>,
    pub opening: Option<Opening>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FaultyMove {
    /// The number of moves before it.
    pub ply: usize,
    pub played: Move,
    pub severity: Severity,
    /// The points of winning chances that it lost.
    pub drop: f64,
    /// The line that the engine prefers. It is never empty.
    pub better: Vec<Move>,
    /// The better move was a sacrifice, and the one played was none, or was for the other piece.
    pub missed_sacrifice: bool,
    /// After it, the opponent can force mate.
    pub allows_mate: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Severity {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Severity {
    pub const ALL: [Severity; 3] = [Severity::Inaccuracy, Severity::Mistake, Severity::Blunder];

    pub fn name(self) -> &'static str {
        ["Inaccuracy", "Mistake", "Blunder"][self as usize]
    }

    /// The number of `?!`, `?` or `??`.
    pub fn glyph(self) -> u8 {
        [6, 2, 4][self as usize]
    }
}

/// The verdict on another move, tried in place of a fault.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Retry {
    pub is_good: bool,
    pub drop: f64,
}
