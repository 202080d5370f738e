//! `hoplite import`.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use arbiter::pgn::Lines;
use encoding_rs::Encoding;
use indicatif::{ProgressBar, ProgressStyle};

use super::cannot_open;
use crate::access::Visitor;
use crate::config::Config;
use crate::library::{self, Event};
use crate::record::Record;
use crate::store::{IntegrityCheck, Lock, Store};

const BATCH_GAMES: usize = 256;

pub fn import(config: &Config, files: &[PathBuf], encoding: Option<&'static Encoding>) -> anyhow::Result<()> {
    let data_dir = config.data_dir()?;
    let _lock = Lock::for_import(&data_dir).with_context(|| cannot_open(&data_dir))?;
    let store = Store::open(&data_dir, IntegrityCheck::HeaderOnly).with_context(|| cannot_open(&data_dir))?;
    let (mut stored, mut refused) = (0, 0);
    for path in files {
        let complain = |message: &str| eprintln!("{}: {}", path.display(), printable(message));
        let (source, bar) = match open(path) {
            Ok(opened) => opened,
            Err(error) => {
                complain(&format!("cannot be read: {error}"));
                refused += 1;
                continue;
            }
        };
        let lines = Lines::new(bar.wrap_read(source), encoding);
        library::import(&store, &Visitor::at_the_console(), lines, BATCH_GAMES, |event| match event {
            Event::Stored(records) => {
                stored += records.len();
                bar.set_message(format!("{stored} games"));
                let listing: String = records.iter().map(line).collect();
                // The games are stored whether or not anyone is still reading.
                _ = bar.suspend(|| io::stdout().write_all(listing.as_bytes()));
            }
            Event::Refused(message) => {
                refused += 1;
                bar.suspend(|| complain(&message));
            }
            Event::Remark(message) => bar.suspend(|| complain(&message)),
        })?;
        bar.finish_and_clear();
    }
    ensure!(refused == 0, "{stored} imported, {refused} not");
    Ok(())
}

fn open(path: &Path) -> io::Result<(Box<dyn Read>, ProgressBar)> {
    let style = |template: &str| ProgressStyle::with_template(template).expect("a valid template");
    if path == Path::new("-") {
        return Ok((Box::new(io::stdin()), ProgressBar::no_length().with_style(style("{bytes}, {msg}"))));
    }
    let file = File::open(path)?;
    let bar =
        ProgressBar::new(file.metadata()?.len()).with_style(style("{bar:24} {percent}%, {eta} left, {msg}"));
    Ok((Box::new(file), bar))
}

fn line(record: &Record) -> String {
    let [white, black] = engine::Color::ALL.map(|color| printable(&record.title(color)));
    format!("{}\t{white}\t{black}\t{}\t{}\n", record.id, record.score(), record.game.now().frame().fen)
}

/// A file's text must not be able to steer the terminal, or to add a column.
fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
