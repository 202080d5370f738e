//! Games as PGN, into the store and out of it.

mod deletion;
mod export;
mod import;
pub mod notes;
mod quota;
pub mod study;
mod uploads;

pub use deletion::Deleter;
pub use export::Export;
pub use import::{Event, ImportedGame, Importer};
pub use uploads::Imports;
