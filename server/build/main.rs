//! With the `site` feature, builds the site and embeds it, so that one binary is the whole app.
//!
//! cargo-leptos builds the site by itself, so it leaves the feature off.

#[cfg(feature = "site")]
mod site;

fn main() -> anyhow::Result<()> {
    println!("cargo::rerun-if-changed=build");
    #[cfg(feature = "site")]
    memory_serve::load_directory_with_embed(site::build()?, true);
    Ok(())
}
