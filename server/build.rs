//! Embeds the site if it is finished and current, and otherwise nothing.
//!
//! A build may find half a site, or an old one whose pages would look right and do nothing.

use std::path::PathBuf;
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
    let mut embedded = variable("OUT_DIR").expect("cargo sets it").join("nothing");
    fs::create_dir_all(&embedded)?;
    // Cargo would run this again for a folder that is newer than the last run.
    fs::File::open(&embedded)?.set_modified(SystemTime::UNIX_EPOCH)?;

    println!("cargo::rerun-if-changed=build.rs");
    if env::var("PROFILE").is_ok_and(|profile| profile == "release") {
        let sources = SOURCES.map(|source| root.join(source));
        for path in sources.iter().chain([&site]) {
            println!("cargo::rerun-if-changed={}", path.display());
        }
        if last_change(LAST_WRITTEN.map(|name| site.join(name))) >= last_change(sources) {
            embedded = site;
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
