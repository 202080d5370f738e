//! `hoplite`, with no command.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, anyhow};
use tokio::net::TcpListener;

use crate::access::Sharing;
use crate::config::Config;
use crate::games::{Games, Timings};
use crate::http::{self, Site};
use crate::library::Imports;
use crate::limits::{self, Limits};
use crate::pool::Pool;
use crate::review::Reviews;
use crate::service::Service;

/// Work on the disk and on long games takes turns on these, which bounds the memory that it needs.
const BLOCKING_THREADS: usize = 24;

pub fn serve(config: &Config) -> anyhow::Result<()> {
    limits::make_room_for_connections();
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
    let stop = stop_signal().context("cannot listen for signals")?;
    let listener = bind(config.addr()).await?;
    let (address, data_dir, store) =
        (listener.local_addr()?, config.data_dir()?, Arc::new(config.open_store()?));
    let sharing = Sharing::new(address, config.sharing(), &data_dir)
        .with_context(|| format!("cannot use {}", data_dir.join(Sharing::SECRET_FILE).display()))?;
    say(&greeting(&sharing, &data_dir));
    let site = Site::find();
    if matches!(site, Site::Missing) {
        tracing::error!("{}", Site::COMPLAINT);
    }
    if config.open
        && let Err(error) =
            open::that_detached(sharing.own_origin() + &sharing.owner_path().unwrap_or_default())
    {
        tracing::warn!("no browser could be opened ({error}); open the address yourself");
    }

    let (pool, limits) = (Pool::for_this_machine(), Arc::new(Limits::new(&config.limits)));
    let timings = Timings { pace: config.pace(), grace: config.grace() };
    let games = Games::new(Arc::clone(&store), pool.clone(), Arc::clone(&limits), timings);
    let (imports, reviews) = (Imports::new(data_dir), Reviews::default());
    let service = Arc::new(Service { games, store, pool, limits, sharing, imports, reviews });
    tokio::select! {
        _ = http::serve(listener, http::router(site, address, Arc::clone(&service)), &service.limits) => {}
        () = stop => {}
    }
    service
        .store
        .settle()
        .context("the games are saved, but their log could not be merged into the database")?;
    say("\nStopped. Every move is saved.\n");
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

/// Ends at Ctrl-C, or when a service manager asks. It listens from this call on.
#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    // A limit on file size would otherwise kill the process, and not just fail the write.
    drop(signal(SignalKind::from_raw(rustix::process::Signal::XFSZ.as_raw()))?);
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    Ok(async { _ = tokio::signal::ctrl_c().await })
}

/// Whoever started the server may have stopped reading, which is no reason to stop serving.
fn say(text: &str) {
    _ = io::stdout().write_all(text.as_bytes());
}

fn greeting(sharing: &Sharing, data_dir: &Path) -> String {
    let mut text =
        format!("Hoplite is at {}\nGames are kept in {}\n", sharing.own_origin(), data_dir.display());
    if let Some(path) = sharing.owner_path() {
        let (own, outside) = (sharing.own_origin(), sharing.outside_origin(None));
        text += &match &outside {
            Some(origin) => format!("It is shared: other devices reach it at {origin}\n"),
            None => "It is shared, but has no address that another device could reach\n".into(),
        };
        text += &format!(
            "\nEvery browser is a guest until it opens the owner's link. Keep it secret:\n  {own}{path}\n"
        );
        text.extend(
            outside
                .filter(|origin| *origin != own)
                .map(|origin| format!("  {origin}{path} (for your other devices)\n")),
        );
    }
    text + "Press Ctrl-C to stop.\n"
}
