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
    /// The puzzle's difficulty. A puzzle made from the player's own mistake has no rating.
    pub rating: Option<u32>,

    pub goal: Goal,
    pub lead_in: Option<LeadIn>,
    /// For a puzzle made from the player's own mistake: the game's id, and the move that they played.
    pub mistake: Option<(GameId, Move)>,
    pub stage: Stage,
    /// The current position. Its history holds the right moves so far, and the replies to them.
    pub position: Snapshot,
    /// The puzzle's themes. The list is empty until the end, since they would give the answer away.
    pub themes: Vec<Theme>,
    /// Once the puzzle has ended, the moves that would follow, in notation.
    pub sequel: Vec<String>,
    /// A wrong move, and the reply that punishes it.
    pub refutation: Vec<Move>,
    /// After a move that is not the solution's, a sentence on why it is wrong, or that it is good too.
    pub comment: Option<String>,
    pub training: Training,
}

/// What a puzzle asks the player to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Goal {
    /// Find the winning moves.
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

/// A way of choosing puzzles other than by rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, EnumString, IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum PuzzleSet {
    /// The puzzle of the day, which is the same for everyone.
    Daily,
    /// The player's failed puzzles and the faults in their games, as each becomes due for practice.
    Mistakes,
    /// Ever harder puzzles, until the first miss.
    Streak,
}

/// How hard the rated puzzles are, compared with the player's rating.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, EnumString, IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Difficulty {
    Easiest,
    Easier,
    #[default]
    Normal,
    Harder,
    Hardest,
}

impl Difficulty {
    pub const ALL: [Difficulty; 5] = [
        Difficulty::Easiest,
        Difficulty::Easier,
        Difficulty::Normal,
        Difficulty::Harder,
        Difficulty::Hardest,
    ];

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The points that are added to the player's rating.
    pub fn offset(self) -> i32 {
        300 * (self as i32 - Difficulty::Normal as i32)
    }
}

/// A player's latest run through [`PuzzleSet::Streak`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StreakRun {
    pub length: u32,
    /// Whether a miss has ended the run.
    pub is_over: bool,
    /// The length of the player's longest run.
    pub best: u32,
}

impl PuzzleSet {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// How far a player has come in a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stage {
    /// The player has not moved yet.
    Begun,
    /// The last move was right, and has been answered.
    Right,
    /// The last move was wrong, and is not in the position.
    Wrong,
    Solved,
    /// The player asked for the solution.
    Revealed,
}

/// One player's progress in one variant's puzzles.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Training {
    /// The player's puzzle rating.
    pub rating: u32,

    /// The number of puzzles in a row that were solved at the first try, with no help.
    pub streak: usize,
    /// The count over all themes.
    pub all: Count,
    /// The count for each theme that the variant's puzzles have, in the order of [`Theme::ALL`].
    pub themes: Vec<(Theme, Count)>,
    /// The player's latest first attempts, the newest first.
    pub history: Vec<PastPuzzle>,
    /// The number of puzzles in [`PuzzleSet::Mistakes`] that are due now.
    pub due: usize,
    /// The number of puzzles in [`PuzzleSet::Mistakes`] that will be due later.
    pub waiting: usize,
    pub is_daily_done: bool,
    pub streak_run: StreakRun,
}

/// A player's first attempt at a puzzle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PastPuzzle {
    pub id: String,
    pub rating: u32,
    /// Whether the puzzle was solved with no wrong move and no help.
    pub is_clean: bool,
    /// The change that the attempt made to the player's rating.
    pub change: i32,
}

/// How many puzzles of a group the player has solved, and how many the group has.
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
