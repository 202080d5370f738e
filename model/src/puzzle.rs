//! Puzzles. The solution stays on the server until it has been found or asked for.

use serde::{Deserialize, Serialize};

use crate::{Move, Snapshot, Start};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Theme {
    Sacrifice,
    Bishop,
    Mate,
    Material,
    Fork,
    #[serde(rename = "offer")]
    PieceSacrifice,
    Quiet,
    Promotion,
    Endgame,
    Pin,
    Skewer,
    Discovery,
    Trap,
    BackRank,
    Defence,
    TwoForOne,
    DoubleSacrifice,
    TripleJump,
    Crowning,
    KingShot,
}

impl Theme {
    /// Each theme, its name in JSON and in the puzzle file, and its title.
    pub const ALL: [(Theme, &str, &str); 20] = [
        (Theme::Sacrifice, "sacrifice", "The sacrifice"),
        (Theme::Bishop, "bishop", "Choose the bishop"),
        (Theme::Mate, "mate", "Checkmate"),
        (Theme::Material, "material", "Win material"),
        (Theme::Fork, "fork", "Fork"),
        (Theme::PieceSacrifice, "offer", "Give up a piece"),
        (Theme::Quiet, "quiet", "A quiet move"),
        (Theme::Promotion, "promotion", "Promotion"),
        (Theme::Endgame, "endgame", "Endgame"),
        (Theme::Pin, "pin", "Pin"),
        (Theme::Skewer, "skewer", "Skewer"),
        (Theme::Discovery, "discovery", "Discovered attack"),
        (Theme::Trap, "trap", "Trapped piece"),
        (Theme::BackRank, "back-rank", "Back-rank mate"),
        (Theme::Defence, "defence", "Stop the sacrifice"),
        (Theme::TwoForOne, "two-for-one", "Two for one"),
        (Theme::DoubleSacrifice, "give-two", "Give two or more"),
        (Theme::TripleJump, "triple-jump", "Triple jump"),
        (Theme::Crowning, "crowning", "Through to crown"),
        (Theme::KingShot, "king-shot", "A king's shot"),
    ];

    pub fn named(name: &str) -> Option<Theme> {
        Theme::ALL.iter().find(|(_, own, _)| *own == name).map(|&(theme, ..)| theme)
    }

    pub fn name(self) -> &'static str {
        Theme::ALL[self as usize].1
    }

    pub fn title(self) -> &'static str {
        Theme::ALL[self as usize].2
    }
}

/// A puzzle as far as it has been played.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Puzzle {
    pub id: String,
    /// One of the solver's own mistakes has none.
    pub rating: Option<u32>,
    /// The rating in bands, from 1 to [`Puzzle::HARDEST`].
    pub difficulty: u8,
    pub goal: Goal,
    pub lead_in: Option<LeadIn>,
    /// For one of the solver's own mistakes: the game's id, and what they played.
    pub mistake: Option<(String, Move)>,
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

impl Puzzle {
    pub const HARDEST: u8 = 5;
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PuzzleSet {
    Daily,
    /// Faults in one's own games, and failed puzzles, as they fall due.
    Mistakes,
}

impl PuzzleSet {
    pub const ALL: [PuzzleSet; 2] = [PuzzleSet::Daily, PuzzleSet::Mistakes];

    pub fn name(self) -> &'static str {
        ["daily", "mistakes"][self as usize]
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
    /// The rating in the bands of [`Puzzle::difficulty`].
    pub level: u8,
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
