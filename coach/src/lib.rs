//! Judges the moves of any game, and says why in words. Reviews, "Try again", hints and puzzles all use this
//! crate, so they agree with each other.
//!
//! ```
//! use arbiter::{Game, Spelling};
//! use coach::{Grade, Judge, NodeBudget};
//! use engine::search::Signals;
//! use model::{Severity, Variant};
//!
//! let game = Game::new(Variant::Chess).after("e4")?.after("e5")?.after("Nf3")?;
//! let mv = game.parse_move("Qh4", Spelling::Any)?;
//! let verdict = Judge::new(NodeBudget::QUICK).verdict(&game, mv, &Signals::default());
//! assert_eq!(verdict.grade, Some(Grade::Fault(Severity::Blunder)));
//! assert_eq!(
//!     coach::why_wrong(&game, &verdict).text,
//!     "This puts the queen on h4, where it is undefended: 3.\u{a0}Nxh4 takes it."
//! );
//! # Ok::<(), model::ApiError>(())
//! ```

pub mod checkers;
pub mod chess;
mod commentary;
mod grading;
mod judge;
mod live;
mod phrases;
mod signature;
mod stored_puzzle;
mod story;
mod verdict;

pub use commentary::{explain, why_best, why_not, why_wrong};
pub use grading::line_chances;
pub use judge::{Judge, NodeBudget};
pub use live::remark;
pub use signature::signature;
pub use stored_puzzle::StoredPuzzle;
pub use story::ReviewedGame;
pub use verdict::{Evidence, Grade, Reason, Verdict, severity};
