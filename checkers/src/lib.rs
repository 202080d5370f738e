//! The rules of English draughts (American checkers), and an engine that plays it.
//!
//! ```
//! use checkers::{Game, Position, search};
//! use engine::search::{Limits, Signals};
//!
//! let mut game = Game::new(Position::START);
//! for text in ["11-15", "22-18"] {
//!     game.play(game.position().parse_move(text)?)?;
//! }
//! // Capture is compulsory, so there is nothing to choose.
//! let report = search::best(&game, Limits::depth(6), &Signals::default()).expect("Black has a move");
//! assert_eq!(report.mv.to_string(), "15x22");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! It shares the chess engine's words for colours, levels and limits, and none of its rules.

#![warn(missing_docs)]

mod eval;
mod game;
mod movegen;
mod moves;
mod notation;
mod position;
pub mod search;
mod square;

pub use game::{Game, Outcome};
pub use moves::{Hop, Move};
pub use notation::{FenError, MoveError};
pub use position::{Piece, Position};
pub use square::Square;
