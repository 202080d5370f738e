//! Judges the moves of any game, and says why in words. Review, "Try again", hints and puzzles all ask it, so they agree.
//!
//! ```
//! use arbiter::Game;
//! use coach::{Grade, Judge, NodeBudget};
//! use engine::search::Signals;
//! use model::{Severity, Variant};
//!
//! let game = Game::new(Variant::Chess).after("e4")?.after("e5")?.after("Nf3")?;
//! let verdict = Judge::new(NodeBudget::QUICK).verdict(&game, "d8h4", &Signals::default());
//! assert_eq!(verdict.grade, Some(Grade::Fault(Severity::Blunder)));
//! assert_eq!(
//!     coach::why_wrong(&game, &verdict).text,
//!     "This puts the queen on h4, where it is undefended: Nxh4 wins it."
//! );
//! # Ok::<(), model::ApiError>(())
//! ```

pub mod checkers;
pub mod chess;
mod commentary;
mod exercise;
mod judge;

pub use commentary::{Reason, explain, why_best, why_not, why_wrong};
pub use exercise::Exercise;
pub use judge::{Grade, Judge, NodeBudget, Verdict, severity};
