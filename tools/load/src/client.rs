//! One visitor, with a cookie and a connection of its own.

use std::net::TcpStream;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use serde::Deserialize;
use serde_json::{Value, json};
use tungstenite::WebSocket;
use tungstenite::client::IntoClientRequest;

const PATIENCE: Duration = Duration::from_secs(30);

/// The little of a snapshot that is needed, so that reading it takes little from the server's cores.
#[derive(Deserialize)]
pub struct Snapshot {
    pub id: String,
    pub ply: usize,
    pub legal: Vec<Move>,
}

#[derive(Deserialize)]
pub struct Move {
    pub code: String,
}

pub struct Client {
    agent: ureq::Agent,
    address: String,
    cookie: String,
}

impl Client {
    pub fn new(address: &str) -> Client {
        let config = ureq::Agent::config_builder()
            .http_status_as_error(false)
            .proxy(None)
            .timeout_global(Some(PATIENCE));
        static VISITORS: AtomicU64 = AtomicU64::new(0);
        let cookie = format!("hoplite-visitor={:032}", VISITORS.fetch_add(1, Ordering::Relaxed));
        Client { agent: config.build().into(), address: address.into(), cookie }
    }

    pub fn page(&self, path: &str) -> Result<String> {
        Ok(self.agent.get(format!("http://{}{path}", self.address)).call()?.body_mut().read_to_string()?)
    }

    /// Returns the whole answer, unread.
    pub fn post(&self, function: &str, body: Value) -> Result<String> {
        let request = self.agent.post(format!("http://{}/api/{function}", self.address));
        let mut response = request.header("cookie", &self.cookie).send(body.to_string())?;
        let text = response.body_mut().read_to_string()?;
        ensure!(response.status() == 200, "{function} failed: {text}");
        Ok(text)
    }

    pub fn call(&self, function: &str, body: Value) -> Result<Snapshot> {
        Ok(serde_json::from_str(&self.post(function, body)?)?)
    }

    pub fn new_game(&self, white: Value, black: Value, clock: Value) -> Result<Snapshot> {
        self.call("new_game", json!({"variant": "sacrifice", "white": white, "black": black, "clock": clock}))
    }

    pub fn play(&self, id: &str, ply: usize, code: &str) -> Result<String> {
        self.post("play", json!({"id": id, "ply": ply, "code": code}))
    }

    pub fn follow(&self, id: &str) -> Result<Follower> {
        let stream = TcpStream::connect(&self.address)?;
        stream.set_read_timeout(Some(PATIENCE))?;
        let mut request = format!("ws://{}/api/live", self.address).into_client_request()?;
        request.headers_mut().insert("cookie", self.cookie.parse()?);
        let (mut socket, _) = tungstenite::client(request, stream)?;
        socket.send(json!({"game": id}).to_string().into())?;
        Ok(Follower(socket))
    }
}

pub struct Follower(WebSocket<TcpStream>);

impl Follower {
    /// Waits for the snapshot at a ply, and returns its message unread.
    pub fn until(&mut self, ply: usize) -> Result<String> {
        let (mark, began) = (format!("\"ply\":{ply},"), Instant::now());
        loop {
            let message = self.0.read()?.into_text()?;
            if message.contains(&mark) {
                return Ok(message.as_str().into());
            }
            ensure!(began.elapsed() < PATIENCE, "ply {ply} was never pushed");
        }
    }
}
