//! Loads the files that the checkers commands share: endgame tables and networks.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use arbiter::endgames;
use checkers::endgames::Tables;
use checkers::eval::Network;

use crate::jobs::Progress;

#[derive(clap::Args)]
pub struct TablesFolder {
    /// Where the endgame tables are kept. Missing tables are built
    #[arg(long, default_value = "target/endgames")]
    tables: PathBuf,
}

impl TablesFolder {
    pub fn open(&self) -> Tables {
        let mut progress = None;
        endgames::open(&self.tables, endgames::MAX_PIECES, |smaller, percent| match percent {
            Some(_) => progress
                .get_or_insert_with(|| Progress::new(100))
                .advance(format!("{} pieces", smaller.pieces() + 1)),
            None => progress = None,
        })
    }
}

pub fn read_network(path: &Path) -> Result<Arc<Network>> {
    let bytes = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    Network::from_bytes(&bytes)
        .map(Arc::new)
        .with_context(|| format!("{} is not a checkers network", path.display()))
}
