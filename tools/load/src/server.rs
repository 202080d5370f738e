//! Starts and stops a server process, and reads its memory use.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::client::Client;

/// All the load comes from one address, so the limits for each client are raised.
const LIMITS: [&str; 4] = ["--client-connections", "4000", "--client-games", "100000"];

/// A shared server on loopback, with a temporary data directory. Dropping it kills the process.
pub struct Server {
    binary: PathBuf,
    options: &'static [&'static str],
    process: Child,
    address: String,
    pub data: TempDir,
}

/// Returns the process and the address that it listens on.
fn launch(binary: &Path, options: &[&str], data: &Path) -> Result<(Child, String)> {
    let mut command = Command::new(binary);
    command
        .args(["--addr", "127.0.0.1:0", "--share"])
        .args(LIMITS)
        .args(options)
        .arg("--data-dir")
        .arg(data)
        .stdout(Stdio::piped());
    let mut process = command.spawn().with_context(|| format!("cannot start {}", binary.display()))?;
    let greeting = process.stdout.as_mut().and_then(|output| BufReader::new(output).lines().next()?.ok());
    let address = greeting.and_then(|line| Some(line.split_once("http://")?.1.to_owned()));
    Ok((process, address.context("the server gave no address")?))
}

impl Server {
    /// Starts a server with extra command-line `options`. The data directory is made beside the binary,
    /// since the system's temporary folder is often in memory.
    pub fn start(binary: &Path, options: &'static [&'static str]) -> Result<Server> {
        let binary = binary.canonicalize().with_context(|| format!("cannot find {}", binary.display()))?;
        let data = TempDir::new_in(binary.with_file_name(""))?;
        let (process, address) = launch(&binary, options, data.path())?;
        Ok(Server { binary, options, process, address, data })
    }

    pub fn kill_and_restart(&mut self) -> Result<()> {
        self.process.kill()?;
        self.process.wait()?;
        let (process, address) = launch(&self.binary, self.options, self.data.path())?;
        self.process = process;
        self.address = address;
        Ok(())
    }

    /// Returns the client of a new guest.
    pub fn client(&self) -> Client {
        Client::new(&self.address)
    }

    /// Returns a new client of the server's owner.
    pub fn owner(&self) -> Result<Client> {
        Ok(self.client().with_owner_secret(&self.owner_secret()?))
    }

    pub fn owner_secret(&self) -> Result<String> {
        Ok(std::fs::read_to_string(self.data.path().join("owner-secret"))?.trim().into())
    }

    /// Runs `hoplite import` on a PGN text, into this server's data directory.
    pub fn import_by_command(&self, pgn: &str) -> Result<()> {
        let file = tempfile::NamedTempFile::new()?;
        std::fs::write(&file, pgn)?;
        let mut command = Command::new(&self.binary);
        let output =
            command.arg("import").arg("--data-dir").arg(self.data.path()).arg(file.path()).output()?;
        ensure!(
            output.status.success(),
            "hoplite import failed: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        Ok(())
    }

    /// Returns the memory that the server uses now.
    pub fn current_megabytes(&self) -> Result<f64> {
        self.megabytes("VmRSS")
    }

    /// Returns the most memory that the server has used since it started, or since the peak was reset.
    pub fn peak_megabytes(&self) -> Result<f64> {
        self.megabytes("VmHWM")
    }

    fn megabytes(&self, field: &str) -> Result<f64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.id()))?;
        let kibibytes = status
            .lines()
            .find_map(|line| line.strip_prefix(field)?.split_whitespace().nth(1)?.parse::<f64>().ok());
        Ok(kibibytes.with_context(|| format!("no {field} is reported"))? * 1024.0 / 1e6)
    }

    pub fn reset_peak_memory(&self) -> Result<()> {
        Ok(std::fs::write(format!("/proc/{}/clear_refs", self.process.id()), "5")?)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}
