//! A program that talks to the server, with or without keeping cookies.

use std::collections::BTreeMap;
use std::net::TcpStream;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tungstenite::client::IntoClientRequest;
use tungstenite::{Message, WebSocket};
use ureq::http::{self, Response};

/// The time between the heartbeats of a test's server.
pub const HEARTBEAT: Duration = Duration::from_millis(100);

pub struct Client {
    pub address: String,
    jar: Option<Mutex<BTreeMap<String, String>>>,
}

impl Client {
    pub fn new(address: &str, keeps_cookies: bool) -> Client {
        Client { address: address.into(), jar: keeps_cookies.then(Mutex::default) }
    }

    fn cookies(&self) -> String {
        let pairs = |jar: &Mutex<BTreeMap<_, _>>| {
            jar.lock().unwrap().iter().map(|(name, value)| format!("{name}={value}; ")).collect()
        };
        self.jar.as_ref().map(pairs).unwrap_or_default()
    }

    /// Sends a POST if there is a body, and otherwise a GET. Returns an error if the server cannot be
    /// reached.
    pub fn request(
        &self,
        path: &str,
        headers: &[(&str, &str)],
        body: Option<&[u8]>,
    ) -> Result<Response<String>, ureq::Error> {
        let config = ureq::Agent::config_builder().http_status_as_error(false).max_redirects(0).proxy(None);
        let request = http::Request::builder()
            .method(if body.is_some() { "POST" } else { "GET" })
            .uri(format!("http://{}{path}", self.address))
            .header("cookie", self.cookies());
        let request = headers.iter().fold(request, |request, &(name, value)| request.header(name, value));
        let (parts, mut answer) =
            ureq::Agent::from(config.build()).run(request.body(body.unwrap_or_default())?)?.into_parts();
        if let Some(jar) = &self.jar {
            for cookie in parts.headers.get_all("set-cookie") {
                let (name, value) =
                    cookie.to_str().unwrap().split(';').next().unwrap().split_once('=').unwrap();
                jar.lock().unwrap().insert(name.into(), value.into());
            }
        }
        Ok(Response::from_parts(parts, String::from_utf8_lossy(&answer.with_config().read_to_vec()?).into()))
    }

    pub fn get(&self, path: &str) -> Response<String> {
        self.request(path, &[], None).unwrap()
    }

    pub fn send(&self, function: &str, headers: &[(&str, &str)], body: impl AsRef<[u8]>) -> (u16, Value) {
        let response = self.request(&format!("/api/{function}"), headers, Some(body.as_ref())).unwrap();
        let text = response.body();
        (
            response.status().as_u16(),
            serde_json::from_str(text).unwrap_or_else(|_| panic!("not JSON: {text}")),
        )
    }

    pub fn post(&self, function: &str, body: Value) -> (u16, Value) {
        self.send(function, &[], body.to_string())
    }

    /// Calls an API function that must succeed, and returns its answer.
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

    /// Imports a text, waits for the import to end, and returns its final report.
    pub fn import(&self, text: &(impl AsRef<[u8]> + ?Sized)) -> Value {
        self.finish_import(self.send("import", &[], text).1)
    }

    pub fn finish_import(&self, mut progress: Value) -> Value {
        while progress["is_done"] == false {
            progress = self.call("import_progress", json!({"id": progress["id"]}));
        }
        progress
    }

    pub fn listen(&self, subscription: Value) -> Listener {
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
        let mut request = format!("ws://{}/api/live", self.address).into_client_request().unwrap();
        request.headers_mut().insert("cookie", self.cookies().parse().unwrap());
        let (mut socket, _) = tungstenite::client(request, stream).unwrap();
        socket.send(subscription.to_string().into()).unwrap();
        Listener(socket)
    }

    /// Waits for the server to push a snapshot of the game that meets a condition.
    pub fn wait_for(&self, id: &Value, condition: impl Fn(&Value) -> bool) -> Value {
        self.listen(json!({"game": id})).until("snapshot", condition)
    }
}

/// A WebSocket with a subscription.
pub struct Listener(WebSocket<TcpStream>);

impl Listener {
    pub fn heartbeat(&mut self) {
        while self.0.read().unwrap().to_text().unwrap() != "\"heartbeat\"" {}
    }

    /// Answers the server's next pings late, as a slow network would.
    pub fn answer_pings_after(&mut self, delay: Duration, pings: usize) {
        for _ in 0..pings {
            while !self.0.read().unwrap().is_ping() {}
            std::thread::sleep(delay);
            self.0.flush().unwrap();
        }
    }

    /// Waits until the server's heartbeats show that some time has passed there.
    pub fn let_pass(&mut self, time: Duration) {
        for _ in 0..time.as_millis() / HEARTBEAT.as_millis() {
            self.heartbeat();
        }
    }

    /// Waits for an update of a kind, such as `snapshot`, that meets a condition.
    pub fn until(&mut self, kind: &str, condition: impl Fn(&Value) -> bool) -> Value {
        let deadline = Instant::now() + Duration::from_secs(60);
        while Instant::now() < deadline {
            let Message::Text(text) = self.0.read().unwrap() else { continue };
            let update: Value = serde_json::from_str(&text).unwrap();

            if let Some(found) = update.get(kind).filter(|found| condition(found)) {
                return found.clone();
            }
        }
        panic!("no such {kind} arrived");
    }
}
