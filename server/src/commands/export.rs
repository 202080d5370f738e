//! `hoplite export`.

use std::io::{self, Write};

use anyhow::{Context, ensure};
use model::{Filter, Variant};

use crate::access::Visitor;
use crate::config::Config;
use crate::library::Export;

pub fn export(config: &Config, variant: Option<Variant>) -> anyhow::Result<()> {
    let store = config.open_store()?;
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
