//! Runs the server, which is what `hoplite` does when it is given no command.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, anyhow};
use backend::{Backend, Lock, OpenedBy, Store, library};
use tokio::net::TcpListener;

use super::{cannot_open, signals};
use crate::config::Config;
use crate::http::{self, ServerState, Site};
use crate::sharing::Sharing;

/// The number of threads on which moves wait for the disk.
const BLOCKING_THREADS: usize = 24;
/// Many systems start a process with room for only 1,024 open files, or 256, and each connection takes one.
const WANTED_OPEN_FILES: u64 = 10_240;

pub fn serve(config: &Config) -> anyhow::Result<()> {
    // If the system allows fewer files, further connections wait to be accepted.
    _ = rlimit::increase_nofile_limit(WANTED_OPEN_FILES);
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .max_blocking_threads(BLOCKING_THREADS)
        .enable_all()
        .build();
    let runtime = runtime.context("cannot start the server's threads")?;
    let result = runtime.block_on(listen(config));
    // Every acknowledged change is already stored, so stopping waits for nothing.
    runtime.shutdown_background();
    result
}

async fn listen(config: &Config) -> anyhow::Result<()> {
    let stop = signals::stop_request().context("cannot listen for signals")?;
    let data_dir = config.data_dir()?;
    let mut lock = Lock::for_server(&data_dir).with_context(|| cannot_open(&data_dir))?;
    let listener = bind(config.addr()).await?;
    let store = Store::open(&data_dir, OpenedBy::Server).with_context(|| cannot_open(&data_dir))?;
    let address = listener.local_addr()?;

    let sharing = Sharing::new(address, config.sharing(), &data_dir)
        .with_context(|| format!("cannot use {}", data_dir.join(Sharing::SECRET_FILE).display()))?;
    let backend =
        Backend::start(store, &config.backend_settings()).with_context(|| cannot_open(&data_dir))?;
    lock.announce(&sharing.own_origin());
    say(&greeting(&sharing, &data_dir));
    let site = Site::find();
    if matches!(site, Site::Missing) {
        tracing::error!("{}", Site::MISSING_MESSAGE);
    }
    // A shared server opens at the club, which shows the QR code for everyone else.
    let first_page = sharing.owner_path().map(|path| path + "?club").unwrap_or_default();
    if config.open
        && let Err(error) = open::that_detached(sharing.own_origin() + &first_page)
    {
        tracing::warn!("no browser could be opened ({error}); open the address yourself");
    }

    for import in library::record_interrupted_imports(&backend)? {
        say(&format!("The import of {:?} did not finish: {}.\n", import.name, import.summary()));
    }
    let state = ServerState {
        backend: Arc::clone(&backend),
        sharing: Arc::new(sharing),
        heartbeat: config.heartbeat(),
    };
    tokio::select! {
        _ = http::serve(listener, http::router(site, address, state), &backend.limits) => {}
        () = stop => {}
    }
    stop_cleanly(&backend)
}

fn stop_cleanly(backend: &Backend) -> anyhow::Result<()> {
    let unfinished_imports = backend.imports.unfinished();
    backend.store.close().context(
        "stopped, but the latest moves are still in hoplite.db-wal; keep that beside hoplite.db, or use `hoplite backup`",
    )?;
    if unfinished_imports == 0 {
        say("\nStopped. Every move is saved.\n");
    } else {
        say(
            "\nStopped in the middle of an import. The games read so far are saved, and the rest were not imported.\n",
        );
    }
    Ok(())
}

async fn bind(address: &str) -> anyhow::Result<TcpListener> {
    TcpListener::bind(address).await.map_err(|error| match error.kind() {
        io::ErrorKind::AddrInUse => {
            anyhow!("{address} is already in use, perhaps by another Hoplite; stop that, or choose another port with --addr")
        }
        _ => anyhow!("cannot listen on {address}: {error}"),
    })
}

/// Prints to standard output and ignores failure: a closed pipe is no reason to stop serving.
fn say(text: &str) {
    _ = io::stdout().write_all(text.as_bytes());
}

fn greeting(sharing: &Sharing, data_dir: &Path) -> String {
    let mut text =
        format!("Hoplite is at {}\nGames are kept in {}\n", sharing.own_origin(), data_dir.display());
    if let Some(path) = sharing.owner_path() {
        let own = sharing.own_origin();
        let outside = sharing.outside_origin(None);
        text += &match &outside {
            Some(origin) => format!("Hoplite is shared: other devices reach it at {origin}\n"),
            None => "Hoplite is shared, but has no address that another device could reach\n".into(),
        };
        text += &format!(
            "\nA new browser is a guest until it opens the owner's link. Keep it secret:\n  {own}{path}\n"
        );
        if let Some(origin) = outside.filter(|origin| *origin != own) {
            text += &format!("  {origin}{path} (for your other devices)\n");
        }
    }
    text + "Press Ctrl-C to stop.\n"
}
