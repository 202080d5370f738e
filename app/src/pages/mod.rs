//! One module for each page. No page imports another: they link through `paths`, and shared code lives
//! outside `pages`.

pub mod analysis;
pub mod club;
pub mod editor;
pub mod learn;
pub mod library;
pub mod play;
pub mod progress;
pub mod puzzles;
pub mod studies;
