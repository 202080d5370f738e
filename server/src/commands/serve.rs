//! `hoplite`, with no command.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, anyhow};
use arbiter::endgames;
use tokio::net::TcpListener;

use super::{cannot_open, signals};
use crate::access::Sharing;
use crate::blocking;
use crate::config::Config;
use crate::explorer;
use crate::games::{Games, Timings};
use crate::http::{self, Site};
use crate::library::Imports;
use crate::limits::{self, Limits};
use crate::pool::Pool;
use crate::review::Reviews;
use crate::service::Service;
use crate::store::{IntegrityCheck, Lock, Store};

/// Moves take turns on these while they wait for the disk.
const BLOCKING_THREADS: usize = 24;
/// Building the endgame tables gives way to everything else.
const ENDGAMES_NICENESS: i32 = 19;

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
    let stop = signals::stop_request().context("cannot listen for signals")?;
    let data_dir = config.data_dir()?;
    let mut lock = Lock::for_server(&data_dir).with_context(|| cannot_open(&data_dir))?;
    let listener = bind(config.addr()).await?;
    let store = Store::open(&data_dir, IntegrityCheck::EveryPage).with_context(|| cannot_open(&data_dir))?;
    let address = listener.local_addr()?;
    let store = Arc::new(store);
    let sharing = Sharing::new(address, config.sharing(), &data_dir)
        .with_context(|| format!("cannot use {}", data_dir.join(Sharing::SECRET_FILE).display()))?;
    lock.announce(&sharing.own_origin());
    say(&greeting(&sharing, &data_dir));
    let site = Site::find();
    if matches!(site, Site::Missing) {
        tracing::error!("{}", Site::MISSING_MESSAGE);
    }
    if config.open
        && let Err(error) =
            open::that_detached(sharing.own_origin() + &sharing.owner_path().unwrap_or_default())
    {
        tracing::warn!("no browser could be opened ({error}); open the address yourself");
    }

    let pool = Pool::for_this_machine();
    let limits = Arc::new(Limits::new(&config.limits));
    let timings = Timings { pace: config.pace(), grace: config.grace() };
    let games = Games::new(Arc::clone(&store), pool.clone(), Arc::clone(&limits), timings);
    endgames::keep_in(endgames::Folder {
        path: data_dir.join("endgames"),
        pieces: config.endgame_tables,
        lower_priority: || blocking::lower_priority(ENDGAMES_NICENESS),
    });
    let imports = Imports::new(data_dir);
    let reviews = Reviews::default();
    for import in imports.note_interruptions(&store)? {
        say(&format!("The import of {:?} did not finish: {}.\n", import.name, import.summary()));
    }
    explorer::update_index(&store);
    let service = Arc::new(Service { games, store, pool, limits, sharing, imports, reviews });
    tokio::select! {
        _ = http::serve(listener, http::router(site, address, Arc::clone(&service)), &service.limits) => {}
        () = stop => {}
    }
    stop_cleanly(&service)
}

fn stop_cleanly(service: &Service) -> anyhow::Result<()> {
    let imports = service.imports.unfinished();
    service.store.close().context(
        "stopped, but the latest moves are still in hoplite.db-wal; keep that beside hoplite.db, or use `hoplite backup`",
    )?;
    say(match imports {
        0 => "\nStopped. Every move is saved.\n",
        _ => {
            "\nStopped in the middle of an import. The games read so far are saved, and the rest were not imported.\n"
        }
    });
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

/// Whoever started the server may have stopped reading, which is no reason to stop serving.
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
