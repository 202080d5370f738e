//! `hoplite`: serves the web app, keeps the games, and plays the engine's moves.

mod advice;
mod config;
mod describe;
mod games;
mod http;
mod line;
mod pool;
mod service;
mod store;

use std::process::ExitCode;
use std::sync::Arc;

use anyhow::Context;
use clap::Parser;
use tokio::net::TcpListener;

use config::Config;
use games::Games;
use pool::Pool;
use service::Service;
use store::Store;

#[tokio::main]
async fn main() -> ExitCode {
    tracing_subscriber::fmt().with_writer(std::io::stderr).init();
    match serve(Config::parse()).await {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("hoplite: {error:#}");
            ExitCode::FAILURE
        }
    }
}

async fn serve(config: Config) -> anyhow::Result<()> {
    let data_dir = config.data_dir()?;
    let store =
        Store::open(&data_dir).with_context(|| format!("cannot open the games in {}", data_dir.display()))?;
    let listener =
        TcpListener::bind(&config.addr).await.with_context(|| format!("cannot listen on {}", config.addr))?;
    let address = listener.local_addr()?;

    let pool = Pool::for_this_machine();
    let games = Games::new(store, pool.clone(), config.pace());
    let router = http::router(config::site(address), Arc::new(Service { games, pool }));

    println!("Hoplite is at http://{address}");
    println!("Games are kept in {}", data_dir.display());
    // Every acknowledged move is already stored, so stopping needs no ceremony.
    tokio::select! {
        result = axum::serve(listener, router) => result?,
        result = tokio::signal::ctrl_c() => result?,
    }
    Ok(())
}
