//! The coach's knowledge of chess and sacrifice chess.

mod explanation;
mod grading;
mod hint;
mod reason;
mod sequence;
mod tactic;
mod words;

pub(crate) use explanation::explain;
pub(crate) use grading::{is_obvious, severity_when_decided};
pub(crate) use hint::why_best;
pub(crate) use reason::why_wrong;
pub use sequence::{Sequence, is_capture, is_recapture};
pub use tactic::{PlacedPiece, Tactic};
