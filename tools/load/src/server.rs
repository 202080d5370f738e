//! The server process.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::client::Client;

/// All the load comes from one address.
const LIMITS: [&str; 4] = ["--client-connections", "4000", "--client-games", "100000"];

pub struct Server {
    binary: PathBuf,
    process: Child,
    address: String,
    pub data: TempDir,
}

fn launch(binary: &Path, data: &Path) -> Result<(Child, String)> {
    let mut command = Command::new(binary);
    command
        .args(["--addr", "127.0.0.1:0", "--share"])
        .args(LIMITS)
        .arg("--data-dir")
        .arg(data)
        .stdout(Stdio::piped());
    let mut process = command.spawn().with_context(|| format!("cannot start {}", binary.display()))?;
    let greeting = process.stdout.as_mut().and_then(|output| BufReader::new(output).lines().next()?.ok());
    let address = greeting.and_then(|line| Some(line.split_once("http://")?.1.to_owned()));
    Ok((process, address.context("the server gave no address")?))
}

impl Server {
    /// Its data lies beside the binary, since the temporary folder is often in memory.
    pub fn start(binary: PathBuf) -> Result<Server> {
        let binary = binary.canonicalize().with_context(|| format!("cannot find {}", binary.display()))?;
        let data = TempDir::new_in(binary.with_file_name(""))?;
        let (process, address) = launch(&binary, data.path())?;
        Ok(Server { binary, process, address, data })
    }

    pub fn kill_and_restart(&mut self) -> Result<()> {
        self.process.kill()?;
        self.process.wait()?;
        (self.process, self.address) = launch(&self.binary, self.data.path())?;
        Ok(())
    }

    /// A new guest.
    pub fn client(&self) -> Client {
        Client::new(&self.address)
    }

    pub fn owner(&self) -> Result<Client> {
        let secret = std::fs::read_to_string(self.data.path().join("owner-secret"))?;
        Ok(self.client().with_owner_secret(secret.trim()))
    }

    /// `VmRSS` is the memory in use now, and `VmHWM` its peak.
    pub fn megabytes(&self, field: &str) -> Result<f64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.id()))?;
        let kibibytes = status
            .lines()
            .find_map(|line| line.strip_prefix(field)?.split_whitespace().nth(1)?.parse::<f64>().ok());
        Ok(kibibytes.with_context(|| format!("no {field} is reported"))? * 1024.0 / 1e6)
    }

    pub fn forget_peak(&self) -> Result<()> {
        Ok(std::fs::write(format!("/proc/{}/clear_refs", self.process.id()), "5")?)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}
