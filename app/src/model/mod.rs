//! What the server and the browser say to each other. All of it travels as JSON.

mod annotation;
mod clock;
mod error;
mod friends;
mod library;
mod live;
mod player;
mod puzzle;
mod review;
mod snapshot;
mod study;

pub use annotation::{Item, SIGNS, sign, without_commands};
pub use clock::{Clocks, TimeControl};
pub use error::{ApiError, ErrorKind};
pub use friends::{Friends, Invitation, OpenOffer, Proposal, QrCode};
pub use library::{Filter, GameKind, Import, Shelf, Standing, Summary};
pub use live::{Analysis, Evaluation, Interest, Line, Update, Variation};
pub use player::{Player, Sides};
pub use puzzle::{Count, Puzzle, Stage, Theme, Training};
pub use review::{Fault, Report, Retry, Review, Severity};
pub use snapshot::{Change, Frame, Gesture, Move, MoveKind, Note, Outcome, Placement, Snapshot, Start};
pub use study::{Explanation, Manuscript, Source, Study, Term};
