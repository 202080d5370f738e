//! The commands of the `hoplite` binary.

mod backup;
mod export;
mod import;
mod serve;
mod signals;

use std::path::Path;

pub use backup::{backup, restore};
pub use export::export;
pub use import::{import, undo_import};
pub use serve::serve;
pub use signals::survive_file_size_limit;

fn cannot_open(data_dir: &Path) -> String {
    format!("cannot open the games in {}", data_dir.display())
}
