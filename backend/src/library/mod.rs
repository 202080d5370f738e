//! The library of stored games: listing, importing, exporting, annotating and deleting them.

mod deletion;
mod export;
mod import;
mod listing;
mod notes;
pub mod study;
mod unpack;
mod uploads;

pub(crate) use deletion::finish_deletions;
pub use deletion::{delete, delete_matching, plan_deletion, undo_import};
pub use export::{Download, Export, FileName, download, file_name};
pub use import::{Event, ImportedGame, Importer};
pub use listing::{imports, list};
pub use unpack::{Text, for_each_text};
pub use uploads::{Upload, cancel_import, import_progress, record_interrupted_imports};
