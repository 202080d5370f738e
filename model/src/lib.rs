//! What the server and the browser say to each other. All of it travels as JSON.
//!
//! The stable interface is that JSON, and not these items.

mod annotation;
mod clock;
mod date;
mod editor;
mod error;
mod explorer;
mod friends;
mod library;
mod live;
mod moves;
mod outcome;
mod piece;
mod player;
mod progress;
mod puzzle;
mod review;
mod snapshot;
mod study;
pub mod tree;
mod variant;
mod words;

pub use annotation::{Item, SIGNS, clock_time, commands, sign, without_commands};
pub use clock::{Clocks, TimeControl};
pub use date::Date;
pub use editor::{Diagram, EditedPosition, EditorInput, Right, Validity};
pub use error::{ApiError, ErrorKind};
pub use explorer::{
    Ballot, Example, Exploration, ExploredGame, ExploredMove, ExplorerSource, Guide, GuideSection, Opening,
    Results,
};
pub use friends::{Friends, Invitation, OpenOffer, Proposal, QrCode};
pub use library::{Deletion, Filter, GameKind, GameList, Import, Sort, Standing, Summary};
pub use live::{Analysis, Evaluation, Line, Proof, Subscription, Update, Variation};
pub use moves::{Change, Gesture, Hop, Move, MoveKind};
pub use outcome::Outcome;
pub use piece::{Piece, Placement, Role};
pub use player::{Player, Sides};
pub use progress::{Aid, Choices, Home, OpeningRecord, Opponent, Profile, Progress, RatingChange, Tally};
pub use puzzle::{Count, Goal, LeadIn, PastPuzzle, Puzzle, PuzzleSet, Stage, Theme, Training};
pub use review::{Credit, CreditedMove, FaultyMove, Motif, Report, Retry, Review, Severity};
pub use snapshot::{Frame, Note, Numbering, Snapshot, Start};
pub use study::{Explanation, Source, Study, StudyText, Term};
pub use variant::Variant;
pub use words::{clock_reading, counted};
