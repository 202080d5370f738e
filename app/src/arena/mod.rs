//! Parts that several pages put around a board: move navigation, typed moves, the evaluation bar and the
//! connection to the server.

mod connection;
mod eval_bar;
mod move_entry;
mod new_chapter;
mod pasted;
mod practice;
mod resize;
mod shortcuts;
mod step;
mod stepper;
mod tentative_move;
mod visible_moves;

pub use connection::{Inbox, connect, connect_for_news};
pub use eval_bar::EvalBar;
pub use move_entry::MoveEntry;
pub use new_chapter::{AddToStudy, NewChapterDialog, study_opener, take_import_remarks};
pub use pasted::Pasted;
pub use practice::PracticeBoard;
pub use resize::ResizeHandle;
pub use step::Step;
pub use stepper::{Stepper, keep_current_move_in_view};
pub use tentative_move::{PAUSE_MILLIS, Resolution, TentativeMove};
pub use visible_moves::{OmittedMoves, visible_range};
