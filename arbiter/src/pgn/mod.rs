//! Reads and writes PGN, and its checkers dialect PDN. One file may hold both.
//!
//! Reading has four steps, and only the last one asks the rules anything. One game is in memory at a time.
//!
//! 1. `decode` turns bytes into lines.
//! 2. `reader` splits the lines into games.
//! 3. `raw_game` collects one game's tags and tokens.
//! 4. `check` plays the game's moves, with `replay`, and makes the document.
//!
//! People and programs spell the same thing in many ways. Only `words`, `tags`, `comment` and `dialect` know
//! those spellings.

mod assemble;
mod check;
mod comment;
mod cursor;
mod decode;
mod dialect;
#[cfg(test)]
mod dialect_tests;
mod document;
mod error;
mod header;
mod limits;
mod raw_game;
mod reader;
mod replay;
mod score;
mod tags;
#[cfg(test)]
mod tests;
mod token;
#[cfg(test)]
mod tolerance_tests;
mod variant;
mod words;
mod writer;
mod written_move;

pub use decode::Lines;
pub use document::Document;
pub use error::ReadError;
pub use limits::{MAX_GAME_BYTES, MAX_MOVES, MAX_NESTING};
pub use reader::{Entry, Reader};
pub use score::Score;
pub use tags::Tags;
pub use writer::movetext;
pub use written_move::WrittenMove;
