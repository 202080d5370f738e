//! Room that is set aside on the disk. Deleting a game has to write, and must work when the disk is full.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

const NAME: &str = "reserve";
/// Enough to merge a full log into the database, and then to log a deletion.
const BYTES: u64 = 2 << 20;

/// It takes no more than a quarter of what is free, so it is never what fills the disk.
pub fn refill(directory: &Path) {
    let path = directory.join(NAME);
    let held = path.metadata().map_or(0, |file| file.len());
    let missing = BYTES.min((held + fs4::available_space(directory).unwrap_or(0)) / 4).saturating_sub(held);
    let file = File::options().append(true).create(true).open(path);
    _ = file.and_then(|mut file| io::copy(&mut io::repeat(1).take(missing), &mut file));
}

pub fn release(directory: &Path) {
    _ = fs::remove_file(directory.join(NAME));
}
