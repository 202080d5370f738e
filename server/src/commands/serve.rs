//! `hoplite`, with no command.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use anyhow::Context;
use axum::serve::ListenerExt;
use tokio::net::TcpListener;

use crate::access::Sharing;
use crate::config::{self, Config};
use crate::games::{Games, Manners};
use crate::http;
use crate::library::Imports;
use crate::pool::Pool;
use crate::review::Reviews;
use crate::service::Service;

pub fn serve(config: &Config) -> anyhow::Result<()> {
    let runtime = tokio::runtime::Runtime::new().context("cannot start the server's threads")?;
    let result = runtime.block_on(listen(config));
    // Every acknowledged change is already stored, so stopping waits for nothing.
    runtime.shutdown_background();
    result
}

async fn listen(config: &Config) -> anyhow::Result<()> {
    let (data_dir, store) = (config.data_dir()?, Arc::new(config.open_store()?));
    let listener = TcpListener::bind(config.addr())
        .await
        .with_context(|| format!("cannot listen on {}", config.addr()))?;
    let address = listener.local_addr()?;
    let sharing = Sharing::new(address, config, &data_dir)
        .with_context(|| format!("cannot use {}", data_dir.join(Sharing::SECRET_FILE).display()))?;
    // Whoever started the server may have stopped reading, which is no reason to stop serving.
    _ = std::io::stdout().write_all(greeting(&sharing, &data_dir).as_bytes());

    let pool = Pool::for_this_machine();
    let games =
        Games::new(Arc::clone(&store), pool.clone(), Manners { pace: config.pace(), grace: config.grace() });
    let service =
        Service { games, store, pool, sharing, imports: Imports::new(data_dir), reviews: Reviews::default() };
    let router = http::router(config::site(address), Arc::new(service));
    // A move is one small message, which must not wait to be sent along with another.
    let listener = listener.tap_io(|stream| _ = stream.set_nodelay(true));
    tokio::select! {
        result = axum::serve(listener, router) => result?,
        result = tokio::signal::ctrl_c() => result?,
    }
    Ok(())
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
    text
}
