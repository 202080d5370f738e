//! A server process for one test, with its own data directory and port.

use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;
use tungstenite::WebSocket;

pub struct Server {
    process: Child,
    pub address: String,
    pub data: TempDir,
}

pub fn command(data: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hoplite"));
    command.args(["--addr", "127.0.0.1:0", "--pace", "0", "--data-dir"]).arg(data);
    command
}

fn launch(data: &Path) -> (Child, String) {
    let mut process = command(data).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut lines = BufReader::new(process.stdout.as_mut().unwrap()).lines();
    let address = lines.next().unwrap().unwrap().split_once("http://").unwrap().1.to_owned();
    (process, address)
}

impl Server {
    pub fn start() -> Server {
        Server::on(TempDir::new().unwrap())
    }

    pub fn on(data: TempDir) -> Server {
        let (process, address) = launch(data.path());
        Server { process, address, data }
    }

    fn kill(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }

    pub fn kill_and_restart(&mut self) {
        self.kill();
        (self.process, self.address) = launch(self.data.path());
    }

    pub fn send(&self, function: &str, headers: &[(&str, &str)], body: &str) -> (u16, Value) {
        let agent: ureq::Agent =
            ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build().into();
        let request =
            agent.post(format!("http://{}/api/{function}", self.address)).content_type("application/json");
        let request = headers.iter().fold(request, |request, &(name, value)| request.header(name, value));
        let mut response = request.send(body).unwrap();
        let text = response.body_mut().read_to_string().unwrap();
        (
            response.status().as_u16(),
            serde_json::from_str(&text).unwrap_or_else(|_| panic!("not JSON: {text}")),
        )
    }

    pub fn post(&self, function: &str, body: Value) -> (u16, Value) {
        self.send(function, &[], &body.to_string())
    }

    #[track_caller]
    pub fn call(&self, function: &str, body: Value) -> Value {
        let (status, answer) = self.post(function, body);
        assert_eq!(status, 200, "{answer}");
        answer
    }

    #[track_caller]
    pub fn assert_refuses(&self, function: &str, body: Value, status: u16, cause: &str) {
        let (actual, answer) = self.post(function, body);
        assert_eq!(actual, status, "{answer}");
        assert!(answer["message"].as_str().unwrap().contains(cause), "{answer}");
    }

    /// Starts a game of sacrifice chess and returns its id.
    pub fn new_game(&self, white: Value, black: Value) -> Value {
        self.call("new_game", json!({"variant": "sacrifice", "white": white, "black": black}))["id"].clone()
    }

    pub fn game(&self, id: &Value) -> Value {
        self.call("game", json!({"id": id}))
    }

    /// Plays some moves, and returns the snapshot after the last.
    pub fn play(&self, id: &Value, codes: &str) -> Value {
        let play = |game: Value, code| self.call("play", json!({"id": id, "ply": game["ply"], "code": code}));
        codes.split(' ').fold(self.game(id), play)
    }

    pub fn listen(&self, interest: Value) -> Listener {
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
        let (mut socket, _) = tungstenite::client(format!("ws://{}/api/live", self.address), stream).unwrap();
        socket.send(interest.to_string().into()).unwrap();
        Listener(socket)
    }

    /// Waits for the server to push a snapshot of the game that meets a condition.
    pub fn wait_for(&self, id: &Value, condition: impl Fn(&Value) -> bool) -> Value {
        self.listen(json!({"game": id})).until("snapshot", condition)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}

pub struct Listener(WebSocket<TcpStream>);

impl Listener {
    pub fn until(&mut self, kind: &str, condition: impl Fn(&Value) -> bool) -> Value {
        const PATIENCE_IN_HEARTBEATS: usize = 15;
        let mut heartbeats = 0;
        while heartbeats < PATIENCE_IN_HEARTBEATS {
            let update: Value = serde_json::from_str(self.0.read().unwrap().to_text().unwrap()).unwrap();
            heartbeats += usize::from(update == "heartbeat");
            if let Some(found) = update.get(kind).filter(|found| condition(found)) {
                return found.clone();
            }
        }
        panic!("no such {kind} arrived");
    }
}
