//! The rules of English draughts (American checkers), and an engine that plays it.
//!
//! ```
//! use checkers::search::{Request, Searcher};
//! use checkers::{Game, Position};
//! use engine::search::{Limits, Signals};
//!
//! let mut game = Game::new(Position::START);
//! for text in ["11-15", "22-18"] {
//!     game.play(game.position().parse_move(text)?)?;
//! }
//! // Capture is compulsory, so there is nothing to choose.
//! let request = Request::new(&game, Limits::depth(6));
//! let report = Searcher::new(1).search(&request, &Signals::default(), |_| {});
//! assert_eq!(report.line[0].to_string(), "15x22");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! This crate shares the chess engine's colours, search limits and way of weakening the levels. Its rules and
//! search are its own.

#![warn(missing_docs)]

pub mod endgames;
pub mod eval;
mod game;
mod movegen;
mod moves;
mod notation;
mod position;
pub mod search;
mod square;
pub mod theory;

pub use game::{Game, Outcome};
pub use moves::{Hop, Move};
pub use notation::{Diagram, FenError, MoveError};
pub use position::{Piece, Position};
pub use square::Square;
