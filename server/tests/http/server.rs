//! A server process for one test, with its own data directory and port.

use std::io::{BufRead, BufReader, Read};
use std::ops::Deref;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::client::{Client, HEARTBEAT};

/// It dereferences to a client that keeps no cookies.
pub struct Server {
    pub process: Child,
    flags: &'static [&'static str],
    script: Client,
    pub data: TempDir,
}

pub fn hoplite(data: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hoplite"));
    command.arg("--data-dir").arg(data);
    command
}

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

/// The same command, run by a shell after some lines of its own.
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
        let (process, script) = launch(command(data.path()).args(flags));
        Server { process, flags, script, data }
    }

    /// Started by a command that the test has made from the usual one.
    pub fn by(adapt: impl FnOnce(Command) -> Command) -> Server {
        let data = TempDir::new().unwrap();
        let (process, script) = launch(&mut adapt(command(data.path())));
        Server { process, flags: &[], script, data }
    }

    pub fn signal(&self, name: &str) {
        let kill = format!("kill {name} {}", self.process.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// Stops it by a signal, and returns whether it succeeded and what it said.
    pub fn stop(&mut self, signal: &str) -> (bool, String) {
        const PATIENCE: Duration = Duration::from_secs(60);
        self.signal(signal);
        let signalled = Instant::now();
        let mut said = String::new();
        let status = loop {
            if let Some(status) = self.process.try_wait().unwrap() {
                break status;
            }
            assert!(signalled.elapsed() < PATIENCE, "kill {signal} did not stop it");
            std::thread::sleep(Duration::from_millis(10));
        };
        self.process.stdout.take().unwrap().read_to_string(&mut said).unwrap();
        (status.success(), said)
    }

    pub fn kill(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }

    pub fn kill_and_restart(&mut self) {
        self.restart_with(self.flags, &mut []);
    }

    /// The port changes, so the browsers are told the new one.
    pub fn restart_with(&mut self, flags: &'static [&'static str], browsers: &mut [&mut Client]) {
        self.kill();
        (self.process, self.script) = launch(command(self.data.path()).args(flags));
        browsers.iter_mut().for_each(|browser| browser.address = self.address.clone());
    }

    /// A new client that keeps cookies.
    pub fn browser(&self) -> Client {
        Client::new(&self.address, true)
    }

    /// A browser that has opened the owner's link.
    pub fn owner(&self) -> Client {
        let secret = std::fs::read_to_string(self.data.path().join("owner-secret")).unwrap();
        let browser = self.browser();
        assert_eq!(browser.get(&format!("/owner/{}", secret.trim())).status(), 303);
        browser
    }
}

impl Deref for Server {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.script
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
