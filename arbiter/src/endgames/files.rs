//! Reads a table from its file, and builds and saves it if the file is missing or damaged.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

/// One game's set of tables. Sets are cheap to clone, and adding a table makes a new set.
pub trait TableSet: Clone + Default + Send + 'static {
    /// What tells one table from the others.
    type Name: Copy + PartialEq + Send;

    fn file_name(name: Self::Name) -> String;
    /// The table's size in memory, which also serves as a measure of the work to build it.
    fn length(name: Self::Name) -> usize;
    fn has(&self, name: Self::Name) -> bool;
    /// Adds the table in a file. Returns `None` if the file is not that table's, or fails its checksum.
    fn with_file(&self, name: Self::Name, file: File) -> Option<Self>;
    /// Builds and adds a table. `progress` is called with the share that is done, from 0 to 1.
    fn with_built(&self, name: Self::Name, progress: impl FnMut(f64)) -> Self;
    /// Writes one of the set's tables.
    fn write(&self, name: Self::Name, file: File) -> io::Result<()>;
}

/// Returns `tables` with one more. They must hold the tables that it depends on. `progress` is called only
/// if the table has to be built.
pub fn read_or_build<S: TableSet>(folder: &Path, tables: &S, name: S::Name, progress: impl FnMut(f64)) -> S {
    let path = folder.join(S::file_name(name));
    if let Some(tables) = File::open(&path).ok().and_then(|file| tables.with_file(name, file)) {
        return tables;
    }
    let tables = tables.with_built(name, progress);
    // A half-written file fails its checksum, so there is no need to write under a temporary name.
    let saved = fs::create_dir_all(folder).and_then(|()| tables.write(name, File::create(&path)?));
    if let Err(error) = saved {
        // On a full disk, a partial file must not take up the space that the games need.
        _ = fs::remove_file(&path);
        tracing::warn!("{} cannot be written, and will be built again: {error}", path.display());
    }
    tables
}

/// Reads to the end of a source that should have `length` bytes, but never far past that.
pub fn read_bounded(source: impl Read, length: usize) -> Option<Vec<u8>> {
    let mut bytes = Vec::with_capacity(length + 1);
    source.take(length as u64 + 1).read_to_end(&mut bytes).ok()?;
    Some(bytes)
}

#[cfg(test)]
mod tests {
    use engine::endgames::Material;

    use super::*;

    fn assert_bad_files_are_built_again<S: TableSet>(name: S::Name, other: S::Name) {
        let folder = tempfile::tempdir().unwrap();
        let builds = |folder: &Path| {
            let mut builds = false;
            assert!(read_or_build(folder, &S::default(), name, |_| builds = true).has(name));
            builds
        };
        assert!(builds(folder.path()) && !builds(folder.path()));
        let path = folder.path().join(S::file_name(name));
        let intact = fs::read(&path).unwrap();
        let mut flipped = intact.clone();
        flipped[intact.len() / 2] ^= 4;
        read_or_build(folder.path(), &S::default().with_built(name, |_| {}), other, |_| {});
        let others = fs::read(folder.path().join(S::file_name(other))).unwrap();
        for bad in [&intact[..intact.len() - 1], &flipped, &[&intact[..], b"x"].concat(), &[], &others] {
            fs::write(&path, bad).unwrap();
            assert!(builds(folder.path()) && fs::read(&path).unwrap() == intact);
        }
        assert!(builds(&path.join("not a folder")));
    }

    #[test]
    fn a_file_that_is_missing_cut_off_damaged_or_misnamed_is_built_again() {
        assert_bad_files_are_built_again::<checkers::endgames::Tables>(2, 3);
        let [queen, rook] = [0, 1].map(|index| Material::all()[index]);
        assert_bad_files_are_built_again::<engine::endgames::Tables>(queen, rook);
    }
}
