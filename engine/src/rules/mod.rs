//! Validation: which positions can be played, why a move is refused, and when a game is over.

mod outcome;
mod refusal;
mod setup;

pub(crate) use outcome::FIFTY_MOVE_PLIES;
pub use outcome::Outcome;
pub use refusal::IllegalMove;
pub use setup::InvalidPosition;
