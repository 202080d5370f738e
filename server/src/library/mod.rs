//! Games as PGN, into the store and out of it.

mod convert;
mod export;
mod import;
pub mod study;
mod uploads;

pub use convert::{document, snapshot};
pub use export::Export;
pub use import::{Event, import};
pub use uploads::Imports;
