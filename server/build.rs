//! Tells the server which folder to embed: the site, if it is finished and current, or else nothing.
//!
//! Only `cargo leptos build --release --precompress` finishes the site before it builds the server.
//! Any other build may find half a site, or an old one whose pages would look right and do nothing.

use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs};

/// What the site is built from.
const SOURCES: [&str; 6] = ["Cargo.lock", "app/src", "engine/src", "model/src", "style", "public"];

fn main() {
    let variable = |name: &str| env::var_os(name).map(PathBuf::from);
    let root = variable("CARGO_MANIFEST_DIR").expect("cargo sets it").join("..");
    let site = root.join(variable("LEPTOS_SITE_ROOT").unwrap_or_else(|| "target/site".into()));
    let nothing = variable("OUT_DIR").expect("cargo sets it").join("nothing");
    fs::create_dir_all(&nothing).expect("the build folder is writable");

    println!("cargo::rerun-if-changed=build.rs");
    let mut embedded = nothing;
    if env::var("PROFILE").is_ok_and(|profile| profile == "release") {
        let sources = SOURCES.map(|source| root.join(source));
        for path in sources.iter().chain([&site]) {
            println!("cargo::rerun-if-changed={}", path.display());
        }
        if last_change(&site.join("pkg/hoplite.wasm.br"))
            >= sources.iter().filter_map(|source| last_change(source)).max()
        {
            embedded = site;
        }
    }
    println!("cargo::rustc-env=HOPLITE_SITE={}", embedded.display());
}

fn last_change(path: &Path) -> Option<SystemTime> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flatten().filter_map(|entry| last_change(&entry.path())).max(),
        Err(_) => path.metadata().and_then(|file| file.modified()).ok(),
    }
}
