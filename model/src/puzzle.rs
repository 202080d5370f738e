//! Puzzles. The solution stays on the server until it has been found or asked for.

use serde::{Deserialize, Serialize};

use crate::Snapshot;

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
}

impl Theme {
    /// Each theme, its name in JSON and in the puzzle file, and its title.
    pub const ALL: [(Theme, &str, &str); 9] = [
        (Theme::Sacrifice, "sacrifice", "The sacrifice"),
        (Theme::Bishop, "bishop", "Choose the bishop"),
        (Theme::Mate, "mate", "Checkmate"),
        (Theme::Material, "material", "Win material"),
        (Theme::Fork, "fork", "Forks and skewers"),
        (Theme::PieceSacrifice, "offer", "Give up a piece"),
        (Theme::Quiet, "quiet", "A quiet move"),
        (Theme::Promotion, "promotion", "Promotion"),
        (Theme::Endgame, "endgame", "Endgames"),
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
    /// From 1 to [`Puzzle::HARDEST`].
    pub difficulty: u8,
    pub stage: Stage,
    /// Its history is the right moves so far, with the replies.
    pub position: Snapshot,
    /// Empty until the end, since they would give the answer away.
    pub themes: Vec<Theme>,
    /// At the end, the moves that would follow, in SAN. A solution stops when several moves would do.
    pub sequel: Vec<String>,
    pub training: Training,
}

impl Puzzle {
    pub const HARDEST: u8 = 5;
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

/// One person's progress.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Training {
    /// The difficulty that comes next.
    pub level: u8,
    /// How many were solved at the first try, with no help, since the last that was not.
    pub streak: usize,
    pub all: Count,
    /// In the order of [`Theme::ALL`].
    pub themes: Vec<(Theme, Count)>,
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
