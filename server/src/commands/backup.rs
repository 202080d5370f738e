//! `hoplite backup` and `hoplite restore`.

use std::path::Path;
use std::sync::atomic::Ordering;

use anyhow::{Context, anyhow, ensure};
use backend::{Backup, OpenedBy, Store};

use super::{cannot_open, signals};
use crate::config::Config;

pub fn backup(config: &Config, file: &Path) -> anyhow::Result<()> {
    let data_dir = config.data_dir()?;
    ensure!(Store::exists(&data_dir), "there are no games in {}", data_dir.display());
    ensure!(
        !file.exists(),
        "{} exists already, and has been left as it is; choose another name",
        file.display()
    );
    let store = Store::open(&data_dir, OpenedBy::Command).with_context(|| cannot_open(&data_dir))?;
    let is_cancelled = signals::stop_flag().context("cannot listen for signals")?;
    store
        .back_up(file, move || is_cancelled.load(Ordering::Relaxed))
        .with_context(|| format!("cannot write {}", file.display()))?;
    println!("Backed up the games in {} to {}", data_dir.display(), file.display());
    Ok(())
}

pub fn restore(config: &Config, file: &Path) -> anyhow::Result<()> {
    let data_dir = config.data_dir()?;
    let backup = Backup::open(file)
        .map_err(|cause| anyhow!("{} cannot be restored, so nothing has changed: {cause}", file.display()))?;
    let kept = backup
        .restore(&data_dir)
        .with_context(|| format!("cannot replace the games in {}", data_dir.display()))?;
    println!("Restored {} to {}", file.display(), data_dir.display());
    if let Some(kept) = kept {
        println!("The database that it replaces is kept as {}", kept.display());
    }
    Ok(())
}
