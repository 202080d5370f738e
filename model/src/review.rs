//! The engine's review of a finished game.

use engine::Color;
use serde::{Deserialize, Serialize};

use crate::{Move, Opening, Sides};

/// A review that is under way, or done when it has its report.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Review {
    /// The number of moves judged so far, and of moves in all.
    pub done: usize,
    pub total: usize,
    pub report: Option<Report>,
    /// While it is under way, a report on the first moves.
    pub so_far: Option<Report>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// White's winning chances, from 0 to 100, at the start and after each move.
    pub chances: Vec<f64>,
    /// From 0 to 100; `None` for a side that made no move.
    pub accuracy: Sides<Option<f64>>,
    pub faults: Vec<FaultyMove>,
    pub credits: Vec<CreditedMove>,
    pub opening: Option<Opening>,
    /// What made it, and the slope of its curve of winning chances.
    pub engine: String,
    pub slope: f64,
    /// Whether today's engine or curve is another.
    pub is_outdated: bool,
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
    /// The best play after it.
    pub refutation: Vec<Move>,
    /// One sentence, and its kind.
    pub reason: String,
    pub motif: Motif,
    /// The better move was a sacrifice, and the one played was none, or was for the other piece.
    pub missed_sacrifice: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct CreditedMove {
    /// The number of moves before it.
    pub ply: usize,
    pub color: Color,
    pub credit: Credit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Credit {
    Theory,
    Best,
    /// The best, where every other move was a blunder.
    Only,
}

impl Credit {
    /// The number of `!`, which only the last earns.
    pub const GLYPH: u8 = 1;
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::IntoStaticStr,
)]
#[serde(rename_all = "kebab-case")]
pub enum Severity {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Severity {
    pub const ALL: [Severity; 3] = [Severity::Inaccuracy, Severity::Mistake, Severity::Blunder];

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The number of `?!`, `?` or `??`.
    pub fn glyph(self) -> u8 {
        match self {
            Severity::Inaccuracy => 6,
            Severity::Mistake => 2,
            Severity::Blunder => 4,
        }
    }
}

/// What kind of thing went wrong. The tactics are those that the move allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Motif {
    AllowedMate,
    MissedMate,
    Draw,
    HangingPiece,
    BadTrade,
    Fork,
    Pin,
    Skewer,
    Discovery,
    TrappedPiece,
    LostMaterial,
    MissedWin,
    SplitPair,
    LostPair,
    WrongPiece,
    MissedSacrifice,
    Position,
    Shot,
    LostMan,
    MissedShot,
    Crowning,
    Ending,
}

impl Motif {
    /// As the name of a habit.
    pub fn title(self) -> &'static str {
        match self {
            Motif::AllowedMate => "Allowing a mate",
            Motif::MissedMate => "Missing a mate",
            Motif::Draw => "Allowing a draw",
            Motif::HangingPiece => "Leaving a piece hanging",
            Motif::BadTrade => "Making a bad trade",
            Motif::Fork => "Allowing a fork",
            Motif::Pin => "Allowing a pin",
            Motif::Skewer => "Allowing a skewer",
            Motif::Discovery => "Allowing a discovered attack",
            Motif::TrappedPiece => "Getting a piece trapped",
            Motif::LostMaterial => "Losing material to a combination",
            Motif::MissedWin => "Missing a win of material",
            Motif::SplitPair => "Splitting a pair of pawns",
            Motif::LostPair => "Losing a pair of pawns",
            Motif::WrongPiece => "Sacrificing for the wrong piece",
            Motif::MissedSacrifice => "Missing a sacrifice",
            Motif::Position => "Weakening the position",
            Motif::Shot => "Allowing a shot",
            Motif::LostMan => "Losing a man",
            Motif::MissedShot => "Missing a shot",
            Motif::Crowning => "Letting a man through to crown",
            Motif::Ending => "Misplaying an ending",
        }
    }
}

/// The verdict on another move, tried in place of a fault.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Retry {
    pub is_good: bool,
    pub drop: f64,
    /// Why it is not good.
    pub reason: Option<String>,
}
