//! Builds the site: the app as WebAssembly, the JavaScript that loads it, the style sheet and the artwork.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use wasm_bindgen_cli_support::Bindgen;

const WASM_TARGET: &str = "wasm32-unknown-unknown";
const WASM_PROFILE: &str = "wasm-release";
/// Everything in the workspace that the site is built from.
const SOURCES: [&str; 7] = ["Cargo.toml", "Cargo.lock", "app", "model", "engine", "style", "public"];
/// `scripts/package` sets this variable to a wasm-opt command with its flags.
const SHRINK_COMMAND: &str = "HOPLITE_WASM_OPT";
/// Leptos asks the browser for `hoplite.wasm` if it was compiled with this variable, and otherwise for
/// `hoplite_bg.wasm`. `.cargo/config.toml` sets it, but `cargo install --git` does not read that file.
const OUTPUT_NAME: &str = "LEPTOS_OUTPUT_NAME";

/// Returns the folder that holds the finished site.
pub fn build() -> Result<PathBuf> {
    let workspace = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?).join("..");
    let out_dir = PathBuf::from(env::var("OUT_DIR")?);
    for source in SOURCES {
        println!("cargo::rerun-if-changed={}", workspace.join(source).display());
    }
    for variable in [SHRINK_COMMAND, OUTPUT_NAME] {
        println!("cargo::rerun-if-env-changed={variable}");
    }

    require_wasm_target()?;
    let app = compile_app(&workspace, &out_dir)?;

    let site = out_dir.join("site");
    if site.exists() {
        fs::remove_dir_all(&site)?;
    }
    dircpy::copy_dir(workspace.join("public"), &site)?;
    let package = site.join("pkg");

    Bindgen::new().input_path(app).out_name("hoplite").web(true)?.generate(&package)?;
    let wasm = package.join("hoplite_bg.wasm");
    if let Ok(command) = env::var(SHRINK_COMMAND) {
        shrink(&wasm, &command)?;
    }
    if env::var_os(OUTPUT_NAME).is_some() {
        fs::rename(wasm, package.join("hoplite.wasm"))?;
    }
    fs::write(package.join("hoplite.css"), bundle_styles(&workspace.join("style"))?)?;
    Ok(site)
}

fn require_wasm_target() -> Result<()> {
    let mut rustc = Command::new(env::var("RUSTC")?);
    let output = rustc.args(["--print", "target-libdir", "--target", WASM_TARGET]).output()?;
    ensure!(
        Path::new(String::from_utf8(output.stdout)?.trim()).is_dir(),
        "Hoplite's pages need Rust's WebAssembly target. Add it with: rustup target add {WASM_TARGET}"
    );
    Ok(())
}

/// Runs a second cargo for the browser's half of the app, and returns the wasm file.
fn compile_app(workspace: &Path, out_dir: &Path) -> Result<PathBuf> {
    // The outer cargo has locked its own folder. cargo-leptos uses `target/front` too, so the two share their
    // work.
    let target_dir =
        out_dir.ancestors().nth(4).context("OUT_DIR is not inside a target folder")?.join("front");
    // The server and the browser must agree on this flag, or the browser cannot take over the server's HTML.
    let flags =
        if env::var_os("CARGO_CFG_ERASE_COMPONENTS").is_some() { "--cfg\x1ferase_components" } else { "" };
    let status = Command::new(env::var("CARGO")?)
        .current_dir(workspace)
        .args(["build", "--locked", "--package", "app", "--lib", "--features", "hydrate"])
        .args(["--target", WASM_TARGET, "--profile", WASM_PROFILE, "--target-dir"])
        .arg(&target_dir)
        // The outer build's other flags are for this processor, and its wrapper may be clippy.
        .env("CARGO_ENCODED_RUSTFLAGS", flags)
        .env_remove("RUSTC_WORKSPACE_WRAPPER")
        .status()?;
    ensure!(status.success(), "the app did not compile to WebAssembly");
    Ok(target_dir.join(WASM_TARGET).join(WASM_PROFILE).join("app.wasm"))
}

fn shrink(wasm: &Path, command: &str) -> Result<()> {
    let mut words = command.split_whitespace();
    let program = words.next().with_context(|| format!("{SHRINK_COMMAND} is empty"))?;
    let status = Command::new(program).args(words).arg(wasm).arg("-o").arg(wasm).status();
    ensure!(status.with_context(|| format!("cannot run {program}"))?.success(), "{program} failed");
    Ok(())
}

/// Replaces each `@import` line of `main.css` with its sheet. Those sheets import nothing themselves.
fn bundle_styles(folder: &Path) -> Result<String> {
    let mut bundle = String::new();
    for line in fs::read_to_string(folder.join("main.css"))?.lines() {
        match line.strip_prefix("@import \"").and_then(|rest| rest.strip_suffix("\";")) {
            Some(sheet) => bundle += &fs::read_to_string(folder.join(sheet))?,
            None => bundle.extend([line, "\n"]),
        }
    }
    Ok(bundle)
}
