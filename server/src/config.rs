//! The command line, and where things are on disk.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;
use leptos::config::LeptosOptions;

/// Play sacrifice chess in your browser.
#[derive(clap::Parser)]
#[command(name = "hoplite", version)]
pub struct Config {
    /// The address to listen on
    #[arg(
        long,
        value_name = "HOST:PORT",
        env = "LEPTOS_SITE_ADDR",
        hide_env = true,
        default_value = "127.0.0.1:3000"
    )]
    pub addr: String,

    /// Where games are kept [default: "hoplite" in the platform's data directory]
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,

    /// The least time that the engine takes over a move, so that a person can follow the game
    #[arg(long, value_name = "MILLISECONDS", default_value_t = 500)]
    pace: u16,
}

impl Config {
    pub fn data_dir(&self) -> anyhow::Result<PathBuf> {
        let dir = self.data_dir.clone().or_else(|| Some(dirs::data_dir()?.join("hoplite")));
        dir.context("this system has no data directory; name one with --data-dir")
    }

    pub fn pace(&self) -> Duration {
        Duration::from_millis(self.pace.into())
    }
}

/// Finds the site: where cargo-leptos says it is, or else `target/site` beside `target/release/hoplite`.
pub fn site(address: SocketAddr) -> LeptosOptions {
    let beside_binary = || Some(std::env::current_exe().ok()?.parent()?.parent()?.join("site"));
    let root =
        std::env::var_os("LEPTOS_SITE_ROOT").map(PathBuf::from).or_else(beside_binary).unwrap_or_default();
    let site =
        LeptosOptions::builder().output_name("hoplite").site_root(root.to_string_lossy()).site_addr(address);
    site.build()
}
