//! Studies: named lists of chapters, each of which is an annotated game.

use engine::Color;
use serde::{Deserialize, Serialize};

use crate::{GameId, RepertoireCounts, Shape, Variant};

/// A study as one caller sees it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Study {
    pub id: String,
    pub name: String,
    /// Whether the caller made the study. Nobody else can change it.
    pub is_author: bool,
    /// The list is never empty.
    pub chapters: Vec<Chapter>,
    /// The author's board, while they show it to a class.
    pub presentation: Option<Presentation>,
    /// The people who have tried the lessons. Only the author is told.
    pub pupils: Vec<Pupil>,
    /// After an import, what the author should know about how the text was read.
    pub remarks: Vec<String>,
}

impl Study {
    pub const MAX_CHAPTERS: usize = 64;
    pub const MAX_NAME_LETTERS: usize = 100;
    /// The limit on a study's text, and on a request that carries a part of it.
    pub const MAX_BYTES: usize = 4 << 20;
    /// Takes a file's bytes, where `/api/import_study` takes a text.
    pub const UPLOAD_PATH: &str = "/api/upload_study";

    pub fn path(id: &str) -> String {
        format!("/study/{id}")
    }

    pub fn chapter(&self, id: &GameId) -> Option<&Chapter> {
        self.chapters.iter().find(|chapter| chapter.id == *id)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chapter {
    /// The id of the stored analysis that holds the chapter's moves.
    pub id: GameId,
    pub name: String,
    pub variant: Variant,
    /// The side at the bottom of the board, which is the pupil's in a lesson and the player's in a repertoire.
    pub side: Color,
    pub is_lesson: bool,
    pub revision: u64,
    /// Whether the caller has solved the lesson.
    pub is_solved: bool,
}

/// A change to a chapter's settings. A part that is `None` stays as it is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ChapterChange {
    pub name: Option<String>,
    pub side: Option<Color>,
    pub is_lesson: Option<bool>,
    /// The chapter's new place in the list, counted from 0.
    pub place: Option<usize>,
}

/// What is on the author's board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Presentation {
    pub chapter: GameId,
    /// The codes of the moves from the chapter's start.
    pub moves: Vec<String>,
    pub side: Color,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pupil {
    pub name: Option<String>,
    pub lessons: Vec<LessonResult>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LessonResult {
    pub chapter: GameId,
    pub is_solved: bool,
    /// The wrong moves and hints until the lesson was first solved.
    pub slips: u32,
}

/// A study in the caller's list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StudySummary {
    pub id: String,
    pub name: String,
    pub is_author: bool,
    pub chapters: usize,
    /// The caller's progress, if they practise the study's lines.
    pub practice: Option<RepertoireCounts>,
}

/// A position to be drawn as a picture.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Picture {
    pub variant: Variant,
    pub fen: String,
    /// The side at the bottom.
    pub side: Color,
    pub shapes: Vec<Shape>,
}

impl Picture {
    pub const PATH: &str = "/diagram.svg";
}

/// A page of positions to print, with the answers apart.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Worksheet {
    pub title: String,
    pub problems: Vec<Problem>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Problem {
    pub title: String,
    pub picture: Picture,
    pub task: String,
    pub answer: String,
}
