//! Accepting connections, up to the limits, and closing idle ones.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use model::ApiError;
use tokio::net::{TcpListener, TcpStream};

use super::guard::refuse;
use backend::limits::{Client, Limits, Slot};

/// How long a connection may take to send its next request's headers.
const IDLE_TIME: Duration = Duration::from_secs(75);
/// The size of a connection's buffer, which also limits the size of a request's headers.
const BUFFER_BYTES: usize = 128 * 1024;
/// How long a connection that is over the limit stays open to receive its refusal.
const REFUSAL_TIME: Duration = Duration::from_secs(2);
/// Accepting fails while the process is out of files, and may work once some have closed.
const ACCEPT_RETRY_DELAY: Duration = Duration::from_millis(50);

/// A client's connection, with its slot under the connection limit. Each request carries a copy, so a
/// WebSocket keeps the slot after the upgrade.
#[derive(Clone)]
pub struct Connection {
    pub client: Client,
    _slot: Arc<Slot>,
}

pub async fn serve(listener: TcpListener, router: Router, limits: &Limits) -> Infallible {
    loop {
        let Ok((stream, peer)) = listener.accept().await else {
            tokio::time::sleep(ACCEPT_RETRY_DELAY).await;
            continue;
        };
        // A move is one small message, which must not wait to be sent along with another.
        _ = stream.set_nodelay(true);
        let client = Client::at(peer.ip());
        match limits.connections.take(client) {
            Ok(slot) => tokio::spawn(serve_connection(
                stream,
                router.clone(),
                Connection { client, _slot: Arc::new(slot) },
            )),
            Err(reason) => tokio::spawn(turn_away(stream, reason)),
        };
    }
}

async fn serve_connection(stream: TcpStream, router: Router, connection: Connection) {
    let router = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: hyper::Request<Incoming>| {
        request.extensions_mut().insert(connection.clone());
        router.call(request)
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(IDLE_TIME).max_buf_size(BUFFER_BYTES);
    // A client that hangs up or sends malformed HTTP is not a failure of the server.
    _ = http.serve_connection(TokioIo::new(stream), service).with_upgrades().await;
}

async fn turn_away(stream: TcpStream, reason: ApiError) {
    let service = service_fn(|_| std::future::ready(Ok::<_, Infallible>(refuse(&reason))));
    let refusal = http1::Builder::new().keep_alive(false).serve_connection(TokioIo::new(stream), service);
    _ = tokio::time::timeout(REFUSAL_TIME, refusal).await;
}
