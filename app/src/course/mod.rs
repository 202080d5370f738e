//! The lessons of "Learn".

mod checkers;
mod lesson;
mod rules;
mod sacrifice;
mod tactics;

pub use lesson::{Chapter, Lesson, Step};

pub static CHAPTERS: [Chapter; 4] = [rules::CHAPTER, tactics::CHAPTER, sacrifice::CHAPTER, checkers::CHAPTER];
