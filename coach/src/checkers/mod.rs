//! The coach's knowledge of checkers.

mod explanation;
mod grading;
mod hint;
mod line;
mod material;
mod purpose;
mod reason;
mod shot;

pub(crate) use explanation::{explain, outlook};
pub(crate) use grading::{is_obvious, severity_when_decided};
pub(crate) use hint::{what_it_does, why_best};
pub use line::plies_to_crown;
pub use material::MaterialWon;
pub(crate) use reason::why_wrong;
pub(crate) use shot::threat;
