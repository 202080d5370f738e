//! Saving a training in progress, so that it can carry on after it is stopped.
//!
//! A checkpoint is a line of JSON and then the trainer's rows, as 32-bit floats in little-endian order.

use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::model::Row;
use super::stream::GameFile;
use super::trainer::{Cursor, Trainer};

#[derive(Serialize, Deserialize)]
struct Header {
    settings: String,
    files: Vec<GameFile>,
    cursor: Cursor,
}

/// Returns the bytes of a checkpoint. `settings` describes all that must be the same when the training
/// carries on. The files' lengths are kept too, so that games added in the meantime change nothing.
pub fn to_bytes(settings: &str, files: &[GameFile], trainer: &mut Trainer) -> Result<Vec<u8>> {
    let header = Header { settings: settings.into(), files: files.into(), cursor: trainer.cursor };
    let mut bytes = serde_json::to_vec(&header)?;
    bytes.push(b'\n');
    for row in trainer.state() {
        bytes.extend(row.0.map(f32::to_le_bytes).as_flattened());
    }
    Ok(bytes)
}

/// Puts a new trainer in the saved state, and returns the files that it was training on.
/// Returns `None` if there is no checkpoint.
pub fn restore(path: &Path, settings: &str, trainer: &mut Trainer) -> Result<Option<Vec<GameFile>>> {
    let files = match std::fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        Err(error) => Err(error.into()),
        Ok(bytes) => from_bytes(&bytes, settings, trainer),
    };
    files
        .map(Some)
        .with_context(|| format!("cannot carry on from {} (delete it to start afresh)", path.display()))
}

fn from_bytes(bytes: &[u8], settings: &str, trainer: &mut Trainer) -> Result<Vec<GameFile>> {
    let line_end = bytes.iter().position(|&byte| byte == b'\n').context("it is not a checkpoint")?;
    let header: Header = serde_json::from_slice(&bytes[..line_end]).context("it is not a checkpoint")?;
    ensure!(header.settings == settings, "it was made with other settings: {}", header.settings);
    let body = &bytes[line_end + 1..];
    ensure!(body.len() == trainer.state().count() * size_of::<Row>(), "it has the wrong length");
    for (weight, &bytes) in trainer.state().flat_map(|row| &mut row.0).zip(body.as_chunks().0) {
        *weight = f32::from_le_bytes(bytes);
    }
    trainer.cursor = header.cursor;
    Ok(header.files)
}
