//! Playing through a lesson, a repertoire or an ending. The server judges each move and answers it.

use std::fmt;

use engine::Color;
use serde::{Deserialize, Serialize};

use crate::{GameId, Gesture, Shape, Snapshot, Stage, Variant, counted};

/// What is being practised.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Subject {
    /// A chapter of a study.
    Lesson(GameId),
    /// The lines of the study with this id.
    Repertoire(String),
    Ending(String),
}

/// How far a player has come in a [`Subject`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Practice {
    pub title: String,
    pub side: Color,
    pub stage: Stage,
    /// The current position. Its history holds the right moves so far, and the replies to them.
    pub position: Snapshot,
    /// What the player should do next.
    pub task: String,
    /// What the author or the coach says about the position, or about a wrong move.
    pub comment: String,
    pub shapes: Vec<Shape>,
    /// The right move, if the player has asked for it.
    pub hint: Option<Gesture>,
    pub counts: Option<RepertoireCounts>,
}

/// The player's own moves in a repertoire. A move that several lines reach counts once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RepertoireCounts {
    pub due: usize,
    /// The moves that have never been practised.
    pub new: usize,
    pub total: usize,
}

impl RepertoireCounts {
    /// Whether there is anything to practise now.
    pub fn is_waiting(self) -> bool {
        self.due + self.new > 0
    }
}

impl fmt::Display for RepertoireCounts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.due, self.new) {
            (0, 0) => write!(f, "Nothing due"),
            (due, 0) => write!(f, "{} due", counted(due, "move")),
            (0, new) => write!(f, "{}", counted(new, "new move")),
            (due, new) => write!(f, "{} due, {new} new", counted(due, "move")),
        }
    }
}

/// The move at which a game left a repertoire that the player practises.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Departure {
    /// The number of moves that were played before it.
    pub ply: usize,
    /// Who left the repertoire and what it has instead, in words.
    pub text: String,
    pub study: String,
    pub study_name: String,
    pub chapter: GameId,
    /// The line that could be added to the chapter, with move numbers.
    pub addition: Option<String>,
}

/// An ending in the list of those that can be played out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EndingSummary {
    pub id: String,
    pub group: String,
    pub title: String,
    pub variant: Variant,
    pub is_solved: bool,
}
