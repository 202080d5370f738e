//! One visitor, with a cookie and a connection of its own.

use std::net::TcpStream;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use serde::Deserialize;
use serde_json::{Value, json};
use tungstenite::WebSocket;
use tungstenite::client::IntoClientRequest;

const PATIENCE: Duration = Duration::from_secs(60);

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

    pub fn with_owner_secret(mut self, secret: &str) -> Client {
        self.cookie += &format!("; hoplite-owner={secret}");
        self
    }

    pub fn page(&self, path: &str) -> Result<String> {
        Ok(self.agent.get(format!("http://{}{path}", self.address)).call()?.body_mut().read_to_string()?)
    }

    /// Returns the whole answer, unread.
    pub fn post(&self, function: &str, body: Value) -> Result<String> {
        self.post_text(function, &body.to_string())
    }

    pub fn post_text(&self, function: &str, body: &str) -> Result<String> {
        let request = self.agent.post(format!("http://{}/api/{function}", self.address));
        let mut response = request.header("cookie", &self.cookie).send(body)?;
        let text = response.body_mut().with_config().read_to_string()?;
        ensure!(response.status() == 200, "{function} failed: {text}");
        Ok(text)
    }

    pub fn ask(&self, function: &str, body: Value) -> Result<Value> {
        Ok(serde_json::from_str(&self.post(function, body)?)?)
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
        self.subscribe(json!({"game": id}))
    }

    /// Waits for the engine's view of a position at a fair depth.
    pub fn analyse(&self, fen: &str) -> Result<()> {
        let mut socket =
            self.subscribe(json!({"analyse": {"variant": "sacrifice", "fen": fen}, "lines": 3}))?;
        socket.until_text("\"depth\":6,").map(drop)
    }

    fn subscribe(&self, subscription: Value) -> Result<Follower> {
        let stream = TcpStream::connect(&self.address)?;
        stream.set_read_timeout(Some(PATIENCE))?;
        let mut request = format!("ws://{}/api/live", self.address).into_client_request()?;
        request.headers_mut().insert("cookie", self.cookie.parse()?);
        let (mut socket, _) = tungstenite::client(request, stream)?;
        socket.send(subscription.to_string().into())?;
        Ok(Follower(socket))
    }
}

pub struct Follower(WebSocket<TcpStream>);

impl Follower {
    /// Waits for the snapshot at a ply, and returns its message unread.
    pub fn until(&mut self, ply: usize) -> Result<String> {
        self.until_text(&format!("\"ply\":{ply},"))
    }

    /// Waits for the end of the game.
    pub fn outcome(&mut self) -> Result<String> {
        loop {
            let message = self.0.read()?.into_text()?;
            let outcome = message.split_once("\"outcome\":\"").and_then(|(_, rest)| rest.split('"').next());
            if let Some(outcome) = outcome.filter(|&outcome| outcome != "ongoing") {
                return Ok(outcome.into());
            }
        }
    }

    fn until_text(&mut self, mark: &str) -> Result<String> {
        let began = Instant::now();
        loop {
            let message = self.0.read()?.into_text()?;
            if message.contains(mark) {
                return Ok(message.as_str().into());
            }
            ensure!(began.elapsed() < PATIENCE, "{mark} was never pushed");
        }
    }
}
