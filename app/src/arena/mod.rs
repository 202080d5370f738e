//! What stands around the board on every page that has a large one.

mod connection;
mod gauge;
mod move_entry;
mod resize;
mod shortcuts;
mod stepper;

pub use connection::connect;
pub use gauge::Gauge;
pub use move_entry::MoveEntry;
pub use resize::ResizeHandle;
pub use stepper::{Step, Stepper, keep_current_move_in_view};
