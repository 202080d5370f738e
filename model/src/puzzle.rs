//! Puzzles. The solution stays on the server until it has been found or asked for.

use serde::{Deserialize, Serialize};
use strum::{EnumMessage, EnumString, IntoStaticStr, VariantArray};

use crate::{GameId, Move, Snapshot, Start};

/// What a puzzle is about. Each theme's `message` is its title on screen.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    EnumMessage,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Theme {
    #[strum(message = "The sacrifice")]
    Sacrifice,
    #[strum(message = "Choose the bishop")]
    Bishop,
    #[strum(message = "Checkmate")]
    Mate,
    #[strum(message = "Win material")]
    Material,
    #[strum(message = "Fork")]
    Fork,
    #[serde(rename = "offer")]
    #[strum(serialize = "offer", message = "Give up a piece")]
    PieceSacrifice,
    #[strum(message = "A quiet move")]
    Quiet,
    #[strum(message = "Promotion")]
    Promotion,
    #[strum(message = "Endgame")]
    Endgame,
    #[strum(message = "Pin")]
    Pin,
    #[strum(message = "Skewer")]
    Skewer,
    #[strum(message = "Discovered attack")]
    Discovery,
    #[strum(message = "Trapped piece")]
    Trap,
    #[strum(message = "Back-rank mate")]
    BackRank,
    #[strum(message = "Stop the sacrifice")]
    Defence,
    #[strum(message = "Two for one")]
    TwoForOne,
    #[strum(serialize = "give-two", message = "Give two or more")]
    DoubleSacrifice,
    #[strum(message = "Triple jump")]
    TripleJump,
    #[strum(message = "Through to crown")]
    Crowning,
    #[strum(message = "A king's shot")]
    KingShot,
}

impl Theme {
    pub const ALL: &[Theme] = Theme::VARIANTS;

    pub fn named(name: &str) -> Option<Theme> {
        name.parse().ok()
    }

    /// The theme's name in addresses and in the puzzle files.
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn title(self) -> &'static str {
        self.get_message().unwrap_or_default()
    }
}

/// A puzzle as far as it has been played.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Puzzle {
    pub id: String,
    /// One of the solver's own mistakes has none.
    pub rating: Option<u32>,

    pub goal: Goal,
    pub lead_in: Option<LeadIn>,
    /// For one of the solver's own mistakes: the game's id, and what they played.
    pub mistake: Option<(GameId, Move)>,
    pub stage: Stage,
    /// Its history is the right moves so far, with the replies.
    pub position: Snapshot,
    /// Empty until the end, since they would give the answer away.
    pub themes: Vec<Theme>,
    /// At the end, the moves that would follow, in SAN.
    pub sequel: Vec<String>,
    /// A wrong move, and the reply that punishes it.
    pub refutation: Vec<Move>,
    /// On a move that is not the solution's: why it is wrong, or that it is good too.
    pub comment: Option<String>,
    pub training: Training,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Goal {
    Win,
    /// Find the one move that does not lose.
    Hold,
    /// Find any move that is no fault.
    Improve,
}

/// The opponent's move that brought a puzzle about, and the position before it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LeadIn {
    pub start: Start,
    pub played: Move,
}

/// Puzzles that are chosen otherwise than by rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, EnumString, IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum PuzzleSet {
    Daily,
    /// Faults in one's own games, and failed puzzles, as they fall due.
    Mistakes,
}

impl PuzzleSet {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stage {
    Begun,
    /// The last move was right, and has been answered.
    Right,
    /// The last move was wrong, and is not in the position.
    Wrong,
    Solved,
    Revealed,
}

/// One person's progress in one game's puzzles.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Training {
    pub rating: u32,

    /// How many were solved at the first try, with no help, since the last that was not.
    pub streak: usize,
    pub all: Count,
    /// Those that this game's puzzles have, in the order of [`Theme::ALL`].
    pub themes: Vec<(Theme, Count)>,
    /// The latest first attempts, the last first.
    pub history: Vec<PastPuzzle>,
    /// Of [`PuzzleSet::Mistakes`]: how many are due, and how many will come back later.
    pub due: usize,
    pub waiting: usize,
    pub is_daily_done: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PastPuzzle {
    pub id: String,
    pub rating: u32,
    pub is_clean: bool,
    /// What it did to the solver's rating.
    pub change: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Count {
    pub solved: usize,
    pub total: usize,
}

impl Stage {
    pub fn is_final(self) -> bool {
        matches!(self, Stage::Solved | Stage::Revealed)
    }
}
