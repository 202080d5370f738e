//! The library of stored games: listing, importing, exporting, annotating and deleting them.

pub mod analysis;
mod deletion;
mod export;
mod import;
mod listing;
pub(crate) mod notes;
mod unpack;
mod uploads;

pub use deletion::{delete, delete_matching, plan_deletion, undo_import};
pub(crate) use deletion::{delete_all, finish_deletions};
pub use export::{Download, Export, FileName, download, file_name};
pub use import::{Event, ImportedGame, Importer};
pub use listing::{imports, list};
pub use unpack::{Text, for_each_text};
pub use uploads::{Upload, cancel_import, import_progress, record_interrupted_imports};
