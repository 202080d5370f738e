//! The coach's knowledge of chess and sacrifice chess.

mod board;
mod explanation;
mod grading;
mod hint;
mod pairs;
mod purpose;
mod reason;
mod sequence;
mod tactic;
mod weakness;
mod win;
mod words;

pub(crate) use explanation::{explain, outlook};
pub(crate) use grading::{is_obvious, offered_piece, severity_when_decided};
pub(crate) use hint::{what_it_does, why_best};
pub(crate) use reason::why_wrong;
pub use sequence::{Sequence, is_capture, is_recapture};
pub use tactic::{PlacedPiece, Tactic};
pub(crate) use win::{obvious_reply, threat};
