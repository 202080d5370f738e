//! The library of stored games: listing, importing, exporting, annotating and deleting them.

mod deletion;
mod export;
mod import;
mod listing;
mod notes;
mod quota;
pub mod study;
mod uploads;

pub use deletion::{delete, delete_matching, undo_import};
pub use export::{Download, Export, download};
pub use import::{Event, ImportedGame, Importer};
pub use listing::list;
pub use uploads::{Upload, cancel_import, import_progress, record_interrupted_imports};
