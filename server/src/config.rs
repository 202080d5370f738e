//! The command line, and where things are on disk.

use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;
use arbiter::endgames::MAX_PIECES;
use backend::Settings;
use backend::games::GameSettings;
use backend::limits::ClientLimits;
use encoding_rs::Encoding;
use model::Update;

use crate::sharing::{PublicUrl, SharingOptions};

/// Play sacrifice chess, chess and checkers in your browser.
#[derive(clap::Parser)]
#[command(name = "hoplite", version)]
pub struct Config {
    #[command(subcommand)]
    pub command: Option<Command>,

    /// The address to listen on [default: 127.0.0.1:3000, or 0.0.0.0:3000 with --share]
    #[arg(long, value_name = "HOST:PORT", env = "LEPTOS_SITE_ADDR", hide_env = true)]
    addr: Option<String>,

    /// Open the game in your browser, or with --share the club and its QR code
    #[arg(long)]
    pub open: bool,

    /// Let other devices on the network connect, as guests
    #[arg(long)]
    share: bool,

    /// Share through a reverse proxy that serves Hoplite at this address
    #[arg(long, value_name = "URL")]
    public_url: Option<PublicUrl>,

    /// Where games are kept [default: "hoplite" in the platform's data directory]
    #[arg(long, value_name = "DIR", global = true)]
    data_dir: Option<PathBuf>,

    /// The least time that the engine takes over a move, so that a person can follow the game
    #[arg(long, value_name = "MILLISECONDS", default_value_t = 500)]
    pace: u16,

    /// How long a player may be away from a game before the other may claim it or call it off
    #[arg(long, value_name = "SECONDS", default_value_t = 40)]
    grace: u16,

    /// The number of pieces up to which endgame tables are built, on first use; chess stops at 4, and 0 builds none
    #[arg(long, value_name = "PIECES", env = "HOPLITE_ENDGAME_TABLES", hide_env = true, default_value_t = MAX_PIECES, value_parser = clap::value_parser!(u32).range(..=i64::from(MAX_PIECES)))]
    endgame_tables: u32,

    /// Make the engine levels' moves repeatable, for tests: a move then depends only on this number and the position
    #[arg(long, value_name = "NUMBER", env = "HOPLITE_SEED", hide_env = true)]
    seed: Option<u64>,

    /// The time between a WebSocket's heartbeats. Tests shorten it
    #[arg(long, value_name = "MILLISECONDS", env = "HOPLITE_HEARTBEAT", hide_env = true, default_value_t = HEARTBEAT_MILLIS, value_parser = clap::value_parser!(u64).range(10..=HEARTBEAT_MILLIS))]
    heartbeat: u64,

    #[command(flatten)]
    limits: LimitOptions,
}

/// The longest time between heartbeats. A page that misses a few heartbeats assumes that its connection is lost.
const HEARTBEAT_MILLIS: u64 = 1_000 * Update::HEARTBEAT_SECONDS as u64;

#[derive(clap::Args)]
#[command(next_help_heading = "Limits for each client address (a proxy is one client)")]
struct LimitOptions {
    /// The most connections that may be open
    #[arg(long, value_name = "COUNT", default_value = "1000")]
    client_connections: NonZeroUsize,
    /// The most searches that may be running or waiting: the engine's moves, hints and analysis
    #[arg(long, value_name = "COUNT", default_value = "256")]
    client_searches: NonZeroUsize,
    /// The most new games, saved analyses and imports in a minute
    #[arg(long, value_name = "COUNT", default_value = "1000")]
    client_games: NonZeroUsize,
}

#[derive(clap::Subcommand)]
pub enum Command {
    /// Store the games of PGN or PDN files, and print a line for each
    Import {
        /// The files; - is standard input
        #[arg(value_name = "FILE", required = true)]
        files: Vec<PathBuf>,
        /// The encoding of text that is not Unicode, such as windows-1251 [default: a guess]
        #[arg(long, value_name = "NAME", value_parser = parse_encoding)]
        encoding: Option<&'static Encoding>,
        /// Import a game even if the library already has an identical one
        #[arg(long)]
        keep_duplicates: bool,
    },
    /// Delete the games that an import stored
    UndoImport {
        /// The id that `hoplite import` printed
        id: String,
    },
    /// Print every game: chess as PGN, and checkers as PDN
    Export {
        /// Only the games of one variant: sacrifice, chess or checkers
        #[arg(long, value_name = "NAME")]
        variant: Option<model::Variant>,
    },
    /// Write every game, review and puzzle result to a new file; the server may be running
    Backup {
        /// The file, which must not exist yet
        file: PathBuf,
    },
    /// Replace the database with a backup, and keep the old one beside it
    Restore {
        /// A backup, or a copy of hoplite.db
        file: PathBuf,
    },
}

fn parse_encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(name.as_bytes())
        .ok_or("expected a name such as latin1, macintosh or windows-1251")
}

impl Config {
    pub fn addr(&self) -> &str {
        self.addr.as_deref().unwrap_or(if self.share { "0.0.0.0:3000" } else { "127.0.0.1:3000" })
    }

    pub fn sharing(&self) -> SharingOptions<'_> {
        SharingOptions { addr: self.addr(), share: self.share, public_url: self.public_url.clone() }
    }

    pub fn data_dir(&self) -> anyhow::Result<PathBuf> {
        let dir = self.data_dir.clone().or_else(|| Some(dirs::data_dir()?.join("hoplite")));
        dir.context("this system has no data directory; name one with --data-dir")
    }

    pub fn heartbeat(&self) -> Duration {
        Duration::from_millis(self.heartbeat)
    }

    pub fn backend_settings(&self) -> Settings {
        Settings {
            games: GameSettings {
                pace: Duration::from_millis(self.pace.into()),
                grace: Duration::from_secs(self.grace.into()),
                seed: self.seed,
            },
            limits: ClientLimits {
                connections: self.limits.client_connections.get(),
                searches: self.limits.client_searches.get(),
                new_games_a_minute: self.limits.client_games.try_into().unwrap_or(NonZeroU32::MAX),
            },
            endgame_pieces: self.endgame_tables,
        }
    }
}
