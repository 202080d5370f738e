//! Room that is set aside on the disk. Opening the database and deleting a game both have to write,
//! and must work when the disk is full.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use super::error::StoreError;

const NAME: &str = "reserve";
/// Enough to merge a full log into the database, and then to log a deletion.
const BYTES: u64 = 2 << 20;

/// Fills the reserve. It takes at most a quarter of what is free, so it is never what fills the disk.
pub fn refill(directory: &Path) {
    let path = directory.join(NAME);
    let held = path.metadata().map_or(0, |file| file.len());
    let missing = BYTES.min((held + fs4::available_space(directory).unwrap_or(0)) / 4).saturating_sub(held);
    let file = File::options().append(true).create(true).open(path);
    _ = file.and_then(|mut file| io::copy(&mut io::repeat(1).take(missing), &mut file));
}

/// Runs some work. If the disk is too full for it, gives up the reserve, runs `tidy`, and tries once more.
pub fn with_room<T>(
    directory: &Path,
    work: impl Fn() -> Result<T, StoreError>,
    tidy: impl FnOnce() -> Result<(), StoreError>,
) -> Result<T, StoreError> {
    match work() {
        Err(error) if error.may_be_lack_of_room() => {
            _ = fs::remove_file(directory.join(NAME));
            _ = tidy();
            work()
        }
        result => result,
    }
}
