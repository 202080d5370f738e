//! Judges chess moves, and says why in words. Review, "Try again", hints and puzzles all ask it, so they agree.
//!
//! ```
//! use coach::{NodeBudget, Grade, Judge};
//! use engine::search::Signals;
//! use engine::{Game, Position, Variant};
//! use model::Severity;
//!
//! let mut game = Game::new(Position::start(Variant::Chess));
//! for text in ["e4", "e5", "Nf3"] {
//!     game.play(game.position().parse_move(text)?)?;
//! }
//! let played = game.position().parse_move("Qh4")?;
//! let verdict = Judge::new(NodeBudget::QUICK).verdict(&game, played, &Signals::default());
//! assert_eq!(verdict.grade, Some(Grade::Fault(Severity::Blunder)));
//! assert_eq!(
//!     coach::why_wrong(game.position(), &verdict).text,
//!     "This puts the queen on h4, where it is undefended: Nxh4 wins it."
//! );
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod advice;
mod curve;
mod exercise;
mod judge;
mod reason;
mod sequence;
mod tactic;
mod words;

pub use advice::why_best;
pub use curve::{chances, slope, white_chances};
pub use exercise::{Exercise, epd};
pub use judge::{Grade, Judge, NodeBudget, ScoredLine, Verdict, severity};
pub use reason::{Reason, why_not, why_wrong};
pub use sequence::{Sequence, is_capture, is_recapture};
pub use tactic::{Spot, Tactic};
pub use words::difference;
