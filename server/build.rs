//! Embeds the site if it is finished and current, and otherwise nothing.
//!
//! A build may find half a site, or an old one whose pages would look right and do nothing.

use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs, io};

/// What the site is built from.
const SOURCES: [&str; 6] = ["Cargo.lock", "app/src", "engine/src", "model/src", "style", "public"];
/// `scripts/play` ends a site with the first, and `cargo leptos build --release --precompress` with the second.
const LAST_WRITTEN: [&str; 2] = [".finished", "pkg/hoplite.wasm.br"];

fn main() -> io::Result<()> {
    let variable = |name: &str| env::var_os(name).map(PathBuf::from);
    let root = variable("CARGO_MANIFEST_DIR").expect("cargo sets it").join("..");
    let site = root.join(variable("LEPTOS_SITE_ROOT").unwrap_or_else(|| "target/site".into()));
    let embedded = variable("OUT_DIR").expect("cargo sets it").join("site");
    _ = fs::remove_dir_all(&embedded);
    fs::create_dir(&embedded)?;

    println!("cargo::rerun-if-changed=build.rs");
    if env::var("PROFILE").is_ok_and(|profile| profile == "release") {
        let sources = SOURCES.map(|source| root.join(source));
        for path in sources.iter().chain([&site]) {
            println!("cargo::rerun-if-changed={}", path.display());
        }
        if last_change(LAST_WRITTEN.map(|name| site.join(name))) >= last_change(sources) {
            copy_uncompressed(&site, &embedded)?;
        }
    }
    memory_serve::load_directory_with_embed(embedded, true);
    Ok(())
}

fn last_change(paths: impl IntoIterator<Item = PathBuf>) -> Option<SystemTime> {
    let of = |path: PathBuf| match fs::read_dir(&path) {
        Ok(entries) => last_change(entries.flatten().map(|entry| entry.path()).collect::<Vec<_>>()),
        Err(_) => path.metadata().and_then(|file| file.modified()).ok(),
    };
    paths.into_iter().filter_map(of).max()
}

/// memory-serve does its own compressing.
fn copy_uncompressed(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let (path, copy) = entry.map(|entry| (entry.path(), to.join(entry.file_name())))?;
        if path.is_dir() {
            copy_uncompressed(&path, &copy)?;
        } else if path.extension().is_some_and(|extension| extension != "br" && extension != "gz") {
            fs::copy(path, copy)?;
        }
    }
    Ok(())
}
