//! A server process for one test, with its own data directory and port.

use std::io::{BufRead, BufReader, Read};
use std::ops::Deref;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::client::{Client, HEARTBEAT};

/// A running server. It dereferences to a client that keeps no cookies.
pub struct Server {
    pub process: Child,
    flags: &'static [&'static str],
    client: Client,
    pub data: TempDir,
}

/// Returns the command for the binary, with a data directory.
pub fn hoplite(data: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hoplite"));
    command.arg("--data-dir").arg(data);
    command
}

/// Returns the command that starts a server for a test.
pub fn command(data: &Path) -> Command {
    let mut command = hoplite(data);
    command.args(["--addr", "127.0.0.1:0", "--pace", "0"]);
    // The larger tables would keep a core busy for the rest of each test.
    command.env("HOPLITE_ENDGAME_TABLES", "3");
    command.env("HOPLITE_SEED", "1");
    command.env("HOPLITE_HEARTBEAT", HEARTBEAT.as_millis().to_string());
    // Pages are rendered only if there is a site, and these tests must not need it built.
    command.env("LEPTOS_SITE_ROOT", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/site"));
    command
}

/// Wraps a command in a shell that first runs `lines`, such as a `ulimit`.
pub fn after_shell(lines: &str, command: &Command) -> Command {
    let mut shell = Command::new("sh");
    shell
        .args(["-c", &format!(r#"{lines} && exec "$0" "$@""#)])
        .arg(command.get_program())
        .args(command.get_args());
    shell
}

#[track_caller]
pub fn assert_fails(command: &mut Command, cause: &str) {
    let output = command.output().unwrap();
    assert!(
        output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains(cause),
        "{output:?}"
    );
}

fn launch(command: &mut Command) -> (Child, Client) {
    let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let greeting = BufReader::new(process.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
    (process, Client::new(greeting.split_once("http://").unwrap().1, false))
}

impl Server {
    pub fn start() -> Server {
        Server::with(&[])
    }

    pub fn with(flags: &'static [&'static str]) -> Server {
        Server::on(TempDir::new().unwrap(), flags)
    }

    pub fn on(data: TempDir, flags: &'static [&'static str]) -> Server {
        let (process, client) = launch(command(data.path()).args(flags));
        Server { process, flags, client, data }
    }

    /// Starts a server with a command that `adapt` makes from the usual one.
    pub fn by(adapt: impl FnOnce(Command) -> Command) -> Server {
        let data = TempDir::new().unwrap();
        let (process, client) = launch(&mut adapt(command(data.path())));
        Server { process, flags: &[], client, data }
    }

    pub fn signal(&self, name: &str) {
        let kill = format!("kill {name} {}", self.process.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// Stops the server with a signal, and returns whether it exited successfully and what it printed.
    pub fn stop(&mut self, signal: &str) -> (bool, String) {
        const TIMEOUT: Duration = Duration::from_secs(60);
        self.signal(signal);
        let signalled = Instant::now();
        let mut output = String::new();
        let status = loop {
            if let Some(status) = self.process.try_wait().unwrap() {
                break status;
            }
            assert!(signalled.elapsed() < TIMEOUT, "kill {signal} did not stop it");
            std::thread::sleep(Duration::from_millis(10));
        };
        self.process.stdout.take().unwrap().read_to_string(&mut output).unwrap();
        (status.success(), output)
    }

    pub fn kill(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }

    pub fn kill_and_restart(&mut self) {
        self.restart_with(self.flags, &mut []);
    }

    /// Kills the server and starts it with other flags. The port changes, so `browsers` are given the new
    /// address.
    pub fn restart_with(&mut self, flags: &'static [&'static str], browsers: &mut [&mut Client]) {
        self.kill();
        (self.process, self.client) = launch(command(self.data.path()).args(flags));
        for browser in browsers {
            browser.address = self.address.clone();
        }
    }

    /// A new client that keeps cookies.
    pub fn browser(&self) -> Client {
        Client::new(&self.address, true)
    }

    pub fn owner_path(&self) -> String {
        format!("/owner/{}", std::fs::read_to_string(self.data.path().join("owner-secret")).unwrap().trim())
    }

    /// A browser that has opened the owner's link.
    pub fn owner(&self) -> Client {
        let browser = self.browser();
        assert_eq!(browser.get(&self.owner_path()).status(), 303);
        browser
    }
}

impl Deref for Server {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Runs SQL on the database in a data directory.
pub fn run_sql(data: &Path, sql: &str) {
    rusqlite::Connection::open(data.join("hoplite.db")).unwrap().execute_batch(sql).unwrap();
}
