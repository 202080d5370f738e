//! One interface to every game that Hoplite plays, and their files.
//!
//! The server plays and analyses a [`Game`] without knowing which it is. To add a game, write its rules in a
//! crate of their own, implement [`Rules`] and [`Position`] for it, and name it in [`Game::set_up`].
//!
//! ```
//! use arbiter::{Game, Spelling};
//! use model::Variant;
//!
//! for (variant, text, replies) in [(Variant::Chess, "e4", 20), (Variant::Checkers, "11-15", 7)] {
//!     let mut game = Game::new(variant);
//!     game.make(text, Spelling::Any)?;
//!     assert_eq!(game.snapshot().legal.len(), replies);
//! }
//! # Ok::<(), model::ApiError>(())
//! ```

mod analysis;
mod checkers;
pub mod chess;
pub mod endgames;
mod game;
pub mod openings;
pub mod pgn;
mod rules;

pub use analysis::{EngineInfo, Finding, Query, ScoredLine, chances, evaluation, white_chances};
pub use game::{Game, MAX_PLIES};
pub use rules::{Effort, EngineMemory, Position, Refusal, RefusalKind, Rules, Spelling};
