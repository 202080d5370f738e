//! `hoplite export`.

use std::io::{self, Write};

use anyhow::{Context, ensure};
use backend::library::Export;
use backend::players::Visitor;
use backend::{OpenedBy, Store};
use model::{Filter, GameId, Variant};

use super::cannot_open;
use crate::config::Config;

pub fn export(config: &Config, variant: Option<Variant>) -> anyhow::Result<()> {
    let data_dir = config.data_dir()?;
    let store = Store::open(&data_dir, OpenedBy::Command).with_context(|| cannot_open(&data_dir))?;
    let owner = Visitor::at_the_console(store.owner().clone());
    let mut export = Export::new(owner, Filter { variant, ..Filter::default() });
    while let Some(text) = export.next_batch(&store)? {
        match io::stdout().write_all(text.as_bytes()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => return Ok(()),
            result => result.context("cannot write the games")?,
        }
    }
    ensure!(
        export.damaged.is_empty(),
        "these games are damaged, and were left out: {}",
        Vec::from_iter(export.damaged.iter().map(GameId::as_str)).join(", ")
    );
    Ok(())
}
