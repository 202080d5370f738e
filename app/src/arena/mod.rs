//! What pages share around a board.

mod connection;
mod eval_bar;
mod excerpt;
mod move_entry;
mod resize;
mod shortcuts;
mod stepper;
mod trial;

pub use connection::connect;
pub use eval_bar::EvalBar;
pub use excerpt::{Omitted, excerpt};
pub use move_entry::MoveEntry;
pub use resize::ResizeHandle;
pub use stepper::{Step, Stepper, keep_current_move_in_view};
pub use trial::{PAUSE_MILLIS, Trial, Verdict};
