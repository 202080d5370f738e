//! `hoplite`: serves the web app, keeps the games, and plays the engine's moves.

mod commands;
mod config;
mod http;
mod sharing;

use std::process::ExitCode;

use clap::Parser;

use config::{Command, Config};

/// The system's allocator shares locks between threads, so a move could wait for a low-priority background thread.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    // A log that cannot be written, as on a full disk, is no reason to fail.
    tracing_subscriber::fmt()
        .with_max_level(tracing::Level::WARN)
        .with_writer(std::io::stderr)
        .log_internal_errors(false)
        .init();
    commands::survive_file_size_limit();
    let config = Config::parse();
    let result = match &config.command {
        None => commands::serve(&config),
        Some(Command::Import { files, encoding, keep_duplicates }) => {
            commands::import(&config, files, *encoding, *keep_duplicates)
        }
        Some(Command::UndoImport { id }) => commands::undo_import(&config, id),
        Some(Command::Export { variant }) => commands::export(&config, *variant),
        Some(Command::Backup { file }) => commands::backup(&config, file),
        Some(Command::Restore { file }) => commands::restore(&config, file),
    };
    if let Err(error) = result {
        eprintln!("hoplite: {error:#}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
