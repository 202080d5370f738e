//! `hoplite import` and `hoplite undo-import`.

use std::fs::{File, Metadata};
use std::io::{self, Write};
use std::panic::resume_unwind;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::thread::Scope;
use std::time::Duration;
use std::{iter, mem, thread};

use anyhow::{Context, ensure};
use arbiter::pgn::{Entry, Lines, Reader};
use backend::library::{Event, ImportedGame, Importer, Text, for_each_text};
use backend::players::{Visitor, new_id};
use backend::{Doomed, ImportOptions, Lock, OpenedBy, Store, label};
use encoding_rs::Encoding;
use indicatif::{ProgressBar, ProgressStyle};
use model::Import;
use parking_lot::Mutex;

use super::cannot_open;
use crate::config::Config;

fn open_store(config: &Config) -> anyhow::Result<(Store, Lock)> {
    let data_dir = config.data_dir()?;
    let lock = Lock::for_import(&data_dir).with_context(|| cannot_open(&data_dir))?;
    let store = Store::open(&data_dir, OpenedBy::Command).with_context(|| cannot_open(&data_dir))?;
    Ok((store, lock))
}

pub fn import(
    config: &Config,
    files: &[PathBuf],
    encoding: Option<&'static Encoding>,
    keeps_duplicates: bool,
) -> anyhow::Result<()> {
    let (store, _lock) = open_store(config)?;
    let names = files.iter().map(|path| path.file_name().unwrap_or_default().to_string_lossy());
    let name = label(&Vec::from_iter(names).join(", "));
    let report = Mutex::new(Import { id: new_id(), name, ..Import::default() });
    let options = ImportOptions {
        importer: Visitor::at_the_console(store.owner().clone()),
        is_command: true,
        keeps_duplicates,
    };
    let mut importer = Importer::new(&store, options, &report)?;
    for path in files {
        let file = open(path);
        let bar = file.as_ref().map_or_else(|_| ProgressBar::hidden(), progress_bar);
        let mut show = |event: Event| match event {
            Event::Stored(games) => {
                bar.set_message(report.lock().summary());
                let listing: String = games.iter().map(listing_line).collect();
                // The games are stored whether or not anyone is still reading.
                _ = bar.suspend(|| io::stdout().write_all(listing.as_bytes()));
            }
            Event::Message(message) => {
                _ = bar.suspend(|| writeln!(io::stderr(), "{}: {}", path.display(), printable(message)));
            }
        };
        let mut read = |Text { member, source }: Text| {
            let name = member.clone().unwrap_or_else(|| path.to_string_lossy().into());
            thread::scope(|scope| {
                let games = source
                    .map(|source| read_ahead(scope, Reader::new(Lines::new(source, encoding)).named(&name)));
                importer.read(member.as_deref(), games, &mut show)
            })
        };
        match file {
            Ok(file) => for_each_text(bar.wrap_read(file), read),
            Err(error) => read(Text { member: None, source: Err(error) }),
        }
        .with_context(|| format!("{}, and no more could be saved", report.lock().summary()))?;
        bar.finish_and_clear();
    }
    importer.finish()?;
    update_index(&store);
    let report = report.into_inner();
    let mut summary = report.summary() + ".";
    if report.skipped > 0 {
        summary += " To import duplicates too, add --keep-duplicates.";
    }
    if report.stored + report.skipped > 0 {
        summary += &format!(" To undo it: hoplite undo-import {}", report.id);
    }
    ensure!(report.refused == 0, "{summary}");
    _ = writeln!(io::stderr(), "{summary}");
    Ok(())
}

pub fn undo_import(config: &Config, id: &str) -> anyhow::Result<()> {
    const BATCH: usize = 1_024;
    let (store, _lock) = open_store(config)?;
    let owner = Visitor::at_the_console(store.owner().clone());
    ensure!(store.import_report(&owner, id)?.is_some(), "no import with the id '{id:.40}' has any game here");
    let doomed = Doomed::Import(id.into());
    let ids = store.begin_deletion(&owner, &doomed)?;
    ids.chunks(BATCH).try_for_each(|batch| store.delete(batch))?;
    let kept = store.end_deletion(&owner, &doomed)?;
    update_index(&store);
    println!(
        "Games deleted: {}. Games kept because they were edited, reviewed or imported again: {kept}.",
        ids.len()
    );
    Ok(())
}

/// Adds the new games to the position index. A failure is ignored, since the explorer works without the index
/// and the server builds whatever is missing.
fn update_index(store: &Store) {
    /// Enough to keep two cores busy while a block is being written.
    const THREADS: usize = 3;
    let spinner = ProgressBar::new_spinner().with_message("Indexing the positions");
    spinner.enable_steady_tick(Duration::from_millis(100));
    _ = store.discard_outdated_position_index().and_then(|()| store.update_position_index(THREADS));
    spinner.finish_and_clear();
}

/// Opens a file, or standard input for `-`.
fn open(path: &Path) -> io::Result<File> {
    if path == Path::new("-") {
        #[cfg(unix)]
        return Ok(std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned()?.into());
    }
    File::open(path)
}

fn progress_bar(file: &File) -> ProgressBar {
    let style = |template: &str| ProgressStyle::with_template(template).expect("a valid template");
    match file.metadata().ok().filter(Metadata::is_file) {
        Some(metadata) => {
            ProgressBar::new(metadata.len()).with_style(style("{bar:24} {percent}%, {eta} left, {msg}"))
        }
        None => ProgressBar::no_length().with_style(style("{bytes}, {msg}")),
    }
}

/// Parses games on a separate thread, so that parsing overlaps with storing.
fn read_ahead<'scope>(
    scope: &'scope Scope<'scope, '_>,
    reader: impl Iterator<Item = Entry> + Send + 'scope,
) -> impl Iterator<Item = Entry> {
    /// A chunk ends at about this many bytes of games, which bounds the memory that waits in the channel.
    const CHUNK_BYTES: usize = 8 << 10;
    let (sender, chunks) = mpsc::sync_channel(4);
    let reading = scope.spawn(move || {
        let (mut chunk, mut bytes) = (Vec::new(), 0);
        for entry in reader {
            bytes += entry.rough_bytes();
            chunk.push(entry);
            if bytes >= CHUNK_BYTES {
                bytes = 0;
                sender.send(mem::take(&mut chunk))?;
            }
        }
        sender.send(chunk)
    });
    // A panic in the reading thread is passed on, so that it is not mistaken for the end of the file.
    let end = iter::once_with(|| reading.join().map_or_else(|panic| resume_unwind(panic), |_| Vec::new()));
    chunks.into_iter().chain(end).flatten()
}

fn listing_line(ImportedGame { id, names, score, final_fen, .. }: &ImportedGame) -> String {
    format!("{id}\t{}\t{}\t{score}\t{final_fen}\n", printable(&names.white), printable(&names.black))
}

/// Replaces control characters, so that a file's text cannot steer the terminal or add a column.
fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
