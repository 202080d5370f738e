//! The rules of sacrifice chess, and an engine that plays it.
//!
//! Sacrifice chess is standard chess plus one move: a pawn may capture a friendly pawn directly
//! beside it and at once become a rook or a bishop.
//!
//! ```
//! use engine::search::{Limits, Request, Searcher, Signals};
//! use engine::{Game, Position, Variant};
//!
//! let mut game = Game::new(Position::start(Variant::Sacrifice));
//! assert_eq!(game.position().legal_moves().len(), 48);
//!
//! let sacrifice = game.position().parse_move("exd2=R")?;
//! assert_eq!(sacrifice.to_string(), "e2d2r");
//! game.play(sacrifice)?;
//!
//! let request = Request::new(&game, Limits::depth(4));
//! let report = Searcher::new(1).search(&request, &Signals::default(), |_| {});
//! game.play(report.best_move().expect("Black has moves"))?;
//! assert_eq!(game.outcome(), None);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The library does no input or output; `hoplite-uci` and the web server are its front ends.

#![warn(missing_docs)]

mod board;
mod cpu;
#[cfg(feature = "shared")]
pub mod endgames;
pub mod eval;
mod game;
mod movegen;
mod nnue;
mod notation;
mod rules;
mod score;
pub mod search;
#[cfg(feature = "shared")]
pub mod shared;
pub mod theory;

pub use board::{Color, Move, MoveKind, Piece, Position, Promotion, Role, Sacrifice, Square, Variant};
pub use cpu::{Instructions, limit_instructions, use_portable_code};
pub use game::Game;
pub use movegen::MoveList;
pub use notation::{FenError, MoveError, NameError, START_FEN, fen_board, read_fen_board};
pub use rules::{IllegalMove, InvalidPosition, Outcome};
