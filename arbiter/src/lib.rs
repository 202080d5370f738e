//! One interface to every game that Hoplite plays, and to their files.
//!
//! The server plays and analyses a [`Game`] without knowing which game it is. To add a game, write its rules
//! in a crate of their own, and add a case to [`model::Variant`], [`Game`], [`Position`] and [`GameMove`].
//! The compiler then lists every place that must be extended.
//!
//! ```
//! use arbiter::{Game, Spelling};
//! use model::Variant;
//!
//! for (variant, text, replies) in [(Variant::Chess, "e4", 20), (Variant::Checkers, "11-15", 7)] {
//!     let mut game = Game::new(variant);
//!     let mv = game.parse_move(text, Spelling::Any)?;
//!     game.play(mv)?;
//!     assert_eq!(game.now().legal_moves().len(), replies);
//! }
//! # Ok::<(), arbiter::Refusal>(())
//! ```

mod analysis;
mod book;
mod checkers;
pub mod chess;
pub mod editor;
pub mod endgames;
mod engine_state;
mod game;
pub mod ladder;
pub mod manners;
mod moves;
mod odds;
pub mod openings;
pub mod pgn;
mod position;
mod refusal;
mod search;
mod snapshot;

pub use analysis::{Effort, EngineInfo, Query, ScoredLine, SearchReport, chances, evaluation, white_chances};
pub use engine_state::EngineState;
pub use game::{Game, MAX_PLIES};
pub use moves::{GameMove, Spelling};
pub use position::Position;
pub use refusal::{Refusal, RefusalKind};
