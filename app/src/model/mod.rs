//! What the server and the browser say to each other. All of it travels as JSON.

mod error;
mod live;
mod player;
mod snapshot;

pub use error::{ApiError, ErrorKind};
pub use live::{Analysis, Evaluation, Interest, Line, Update};
pub use player::Player;
pub use snapshot::{Change, Frame, Gesture, Move, MoveKind, Outcome, Placement, Snapshot, Start};
