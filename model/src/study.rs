//! What the analysis board opens and saves.

use engine::Color;
use serde::{Deserialize, Serialize};

use crate::{GameId, Item, Move, Start, Variant};

/// A game or a position, with its variations and comments.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Study {
    /// The stored game that it was opened from.
    pub source: Option<Source>,
    pub variant: Variant,
    pub start: Start,
    pub tags: Vec<(String, String)>,
    /// As PGN writes it.
    pub result: String,
    pub items: Vec<Item<Move>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Source {
    pub id: GameId,
    pub revision: u64,
    /// Whether `save_study` may replace it.
    pub is_writable: bool,
    pub is_analysis: bool,
    pub can_review: bool,
    pub is_reviewed: bool,
    /// Of the caller's notes, if it is a game played here that they may keep notes on. It is 0 before the first.
    pub notes_revision: Option<u64>,
    /// The caller's side, if they played exactly one.
    pub side: Option<Color>,
}

/// A [`Study`] on its way back, with its moves as codes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StudyText {
    pub variant: Variant,
    pub fen: Option<String>,
    #[serde(default)]
    pub tags: Vec<(String, String)>,
    pub result: Option<String>,
    pub items: Vec<Item<String>>,
}

/// The engine's first impression of a position, before it looks at any move. Scores are in centipawns.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Explanation {
    pub terms: Vec<Term>,
    /// The hand-written evaluation, for White. It differs from the terms' sum in endings that are hard or easy to win.
    pub total: i32,
    /// The network's score for White, which is what the search goes by.
    pub network: i32,
    /// False in the endings that the network has never seen. Its score is then the hand-written one.
    pub uses_network: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Term {
    pub name: String,
    pub meaning: String,
    /// How the sides differ, where that can be counted on the board.
    pub detail: Option<String>,
    pub white: i32,
    pub black: i32,
}
