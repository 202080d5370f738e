//! An HTTP and WebSocket client that acts as one player, with its own cookie and connections.

use std::net::TcpStream;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::{Value, json};
use tungstenite::WebSocket;
use tungstenite::client::IntoClientRequest;

const TIMEOUT: Duration = Duration::from_secs(60);
/// The pause between two requests for the progress of an import or a review.
const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// The few fields of a snapshot that the benchmarks need. Parsing the rest would take CPU time from the
/// server.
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
            .max_redirects(0)
            .timeout_global(Some(TIMEOUT));
        static NEXT_PLAYER: AtomicU64 = AtomicU64::new(0);
        let cookie = format!("hoplite-visitor={:032}", NEXT_PLAYER.fetch_add(1, Ordering::Relaxed));
        Client { agent: config.build().into(), address: address.into(), cookie }
    }

    pub fn with_owner_secret(mut self, secret: &str) -> Client {
        self.cookie += &format!("; hoplite-owner={secret}");
        self
    }

    /// Fetches a page or a file. A redirect counts as success, and is not followed.
    pub fn get(&self, path: &str) -> Result<Vec<u8>> {
        let request = self.agent.get(format!("http://{}{path}", self.address));
        let mut response = request.header("cookie", &self.cookie).call()?;
        let body = response.body_mut().with_config().read_to_vec()?;
        let status = response.status();
        ensure!(status.is_success() || status.is_redirection(), "{path} failed with status {status}");
        Ok(body)
    }

    /// Calls a server function, and returns its answer unparsed.
    pub fn post(&self, function: &str, body: Value) -> Result<String> {
        self.post_text(function, &body.to_string())
    }

    /// Posts a body that need not be JSON to `/api/FUNCTION`, and returns the answer unparsed.
    pub fn post_text(&self, function: &str, body: &str) -> Result<String> {
        let request = self.agent.post(format!("http://{}/api/{function}", self.address));
        let mut response = request.header("cookie", &self.cookie).send(body)?;
        let text = response.body_mut().with_config().read_to_string()?;
        ensure!(response.status() == 200, "{function} failed: {text}");
        Ok(text)
    }

    /// Calls a server function, and parses its answer.
    pub fn post_for_json(&self, function: &str, body: Value) -> Result<Value> {
        Ok(serde_json::from_str(&self.post(function, body)?)?)
    }

    /// Calls a server function that returns a snapshot.
    pub fn post_for_snapshot(&self, function: &str, body: Value) -> Result<Snapshot> {
        Ok(serde_json::from_str(&self.post(function, body)?)?)
    }

    /// Starts a game of sacrifice chess.
    pub fn new_game(&self, white: Value, black: Value, clock: Value) -> Result<Snapshot> {
        self.post_for_snapshot(
            "new_game",
            json!({"variant": "sacrifice", "white": white, "black": black, "clock": clock}),
        )
    }

    pub fn play(&self, id: &str, ply: usize, code: &str) -> Result<String> {
        self.post("play", json!({"id": id, "ply": ply, "code": code}))
    }

    /// Uploads a PGN text, waits for the import to end, and returns its report.
    pub fn import(&self, pgn: &str) -> Result<Value> {
        let mut report: Value = serde_json::from_str(&self.post_text("import?keep_duplicates=true", pgn)?)?;
        while report["is_done"] == false {
            thread::sleep(POLL_INTERVAL);
            report = self.post_for_json("import_progress", json!({"id": report["id"]}))?;
        }
        Ok(report)
    }

    /// Imports a PGN text of one game, and returns the game's id.
    pub fn import_one(&self, pgn: &str) -> Result<String> {
        let report = self.import(pgn)?;
        ensure!(report["stored"] == 1, "a game was refused: {report}");
        string_at(&report, "/first")
    }

    /// Starts a game's review, and waits for it to end.
    pub fn review(&self, id: &str) -> Result<()> {
        while self.post_for_json("review", json!({"id": id}))?["report"].is_null() {
            thread::sleep(POLL_INTERVAL);
        }
        Ok(())
    }

    /// Opens a socket that receives a game's snapshots.
    pub fn follow(&self, id: &str) -> Result<Subscription> {
        self.subscribe(json!({"game": id}))
    }

    /// Asks for the analysis of a position, and waits until it reaches depth 6.
    pub fn analyse(&self, fen: &str) -> Result<()> {
        let mut socket =
            self.subscribe(json!({"analyse": {"variant": "sacrifice", "fen": fen}, "lines": 3}))?;
        socket.wait_for_text("\"depth\":6,")?;
        Ok(())
    }

    pub fn subscribe(&self, request_message: Value) -> Result<Subscription> {
        let stream = TcpStream::connect(&self.address)?;
        stream.set_read_timeout(Some(TIMEOUT))?;
        let mut request = format!("ws://{}/api/live", self.address).into_client_request()?;
        request.headers_mut().insert("cookie", self.cookie.parse()?);
        let (mut socket, _) = tungstenite::client(request, stream)?;
        socket.send(request_message.to_string().into())?;
        Ok(Subscription(socket))
    }
}

/// Returns the string at a JSON pointer, such as `/source/id`, in a server's answer.
pub fn string_at(answer: &Value, pointer: &str) -> Result<String> {
    let string = answer.pointer(pointer).and_then(Value::as_str);
    Ok(string.with_context(|| format!("the answer has no string at {pointer}"))?.into())
}

/// An open WebSocket that is subscribed to a game or an analysis.
pub struct Subscription(WebSocket<TcpStream>);

impl Subscription {
    /// Waits for the snapshot at a ply, and returns its message unparsed.
    pub fn wait_for_ply(&mut self, ply: usize) -> Result<String> {
        self.wait_for_text(&format!("\"ply\":{ply},"))
    }

    /// Waits for the end of the game, and returns its outcome.
    pub fn wait_for_outcome(&mut self) -> Result<String> {
        loop {
            let message = self.0.read()?.into_text()?;
            let outcome = message.split_once("\"outcome\":\"").and_then(|(_, rest)| rest.split('"').next());
            if let Some(outcome) = outcome.filter(|&outcome| outcome != "ongoing") {
                return Ok(outcome.into());
            }
        }
    }

    /// Waits for a message that contains `text`, and returns it unparsed.
    pub fn wait_for_text(&mut self, text: &str) -> Result<String> {
        let began = Instant::now();
        loop {
            let message = self.0.read()?.into_text()?;
            if message.contains(text) {
                return Ok(message.as_str().into());
            }
            ensure!(began.elapsed() < TIMEOUT, "{text} never arrived on the socket");
        }
    }
}
