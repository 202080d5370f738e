//! `hoplite export`.

use std::io::{self, Write};

use anyhow::{Context, ensure};
use model::{Filter, Variant};

use super::cannot_open;
use crate::access::Visitor;
use crate::config::Config;
use crate::library::Export;
use crate::store::{IntegrityCheck, Store};

pub fn export(config: &Config, variant: Option<Variant>) -> anyhow::Result<()> {
    let data_dir = config.data_dir()?;
    // Not every page is checked, so that what is whole in a damaged database can be saved.
    let store = if Store::exists(&data_dir) {
        Store::open_read_only(&data_dir)
    } else {
        Store::open(&data_dir, IntegrityCheck::HeaderOnly)
    };
    let store = store.with_context(|| cannot_open(&data_dir))?;
    let mut export = Export::new(Visitor::at_the_console(), Filter { variant, ..Filter::default() });
    while let Some(text) = export.next_batch(&store)? {
        match io::stdout().write_all(text.as_bytes()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => return Ok(()),
            result => result.context("cannot write the games")?,
        }
    }
    ensure!(
        export.damaged.is_empty(),
        "these games are damaged, and were left out: {}",
        export.damaged.join(", ")
    );
    Ok(())
}
