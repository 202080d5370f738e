//! Games as PGN, into the store and out of it.

mod export;
mod import;
mod quota;
pub mod study;
mod uploads;

pub use export::Export;
pub use import::{Event, import};
pub use uploads::Imports;
