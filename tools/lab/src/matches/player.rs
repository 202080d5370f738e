//! A UCI engine in a child process.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::str::FromStr;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use engine::search::Score;
use engine::{Game, Move, Variant};

use crate::adjudication::centipawns;

const START_UP_TIMEOUT: Duration = Duration::from_secs(20);

/// An engine's path and UCI options, parsed from `PATH[,Option=value...]`.
#[derive(Clone, Debug)]
pub struct Spec {
    path: String,
    options: Vec<(String, String)>,
}

impl FromStr for Spec {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Spec> {
        let mut parts = text.split(',');
        let path = parts.next().unwrap_or_default().into();
        let options = parts.map(|part| {
            let (name, value) =
                part.split_once('=').with_context(|| format!("'{part}' is not Option=value"))?;
            Ok((name.into(), value.into()))
        });
        Ok(Spec { path, options: options.collect::<Result<_>>()? })
    }
}

pub struct Player {
    name: String,
    process: Child,
    input: ChildStdin,
    lines: Receiver<String>,
}

impl Player {
    pub fn start(spec: &Spec, variant: Variant) -> Result<Player> {
        let process = Command::new(&spec.path).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut process = process.with_context(|| format!("cannot start {}", spec.path))?;
        let (input, output) = process.stdin.take().zip(process.stdout.take()).expect("both are piped");
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || {
            BufReader::new(output).lines().map_while(Result::ok).try_for_each(|l| sender.send(l))
        });

        let mut player = Player { name: spec.path.clone(), process, input, lines };
        let handshake = player.ask("uci", "uciok", START_UP_TIMEOUT)?.join("\n").to_lowercase();
        let offers = |name: &str| handshake.contains(&format!("option name {} type", name.to_lowercase()));
        let variant_option = ("UCI_Variant".to_owned(), variant.to_string());
        let needs_variant = variant != Variant::Chess || offers(&variant_option.0);
        let mut commands = String::new();
        for (name, value) in needs_variant.then_some(&variant_option).into_iter().chain(&spec.options) {
            ensure!(offers(name), "{} has no option '{name}'", spec.path);
            commands += &format!("setoption name {name} value {value}\n");
        }
        player.ask(&(commands + "ucinewgame\nisready"), "readyok", START_UP_TIMEOUT)?;
        Ok(player)
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Returns the engine's move, and its score in centipawns if it gave one.
    pub fn choose(&mut self, game: &Game, limits: &str, timeout: Duration) -> Result<(Move, Option<i32>)> {
        let moves: String = game.moves().iter().map(|mv| format!(" {mv}")).collect();
        let request = format!("position fen {} moves{moves}\ngo {limits}", game.positions()[0].fen());
        let lines = self.ask(&request, "bestmove", timeout)?;
        let code = lines.last().and_then(|line| line.split_whitespace().nth(1)).unwrap_or_default();
        let mv = game.position().parse_uci(code).with_context(|| format!("{} played '{code}'", self.name))?;
        Ok((mv, lines.iter().rev().find_map(|line| score(line))))
    }

    /// Sends a request, and returns the lines of the reply up to the first that starts with `last`.
    fn ask(&mut self, request: &str, last: &str, timeout: Duration) -> Result<Vec<String>> {
        self.input
            .write_all(format!("{request}\n").as_bytes())
            .with_context(|| format!("{} has exited", self.name))?;
        let deadline = Instant::now() + timeout;
        let mut lines = Vec::<String>::new();
        while !lines.last().is_some_and(|line| line.starts_with(last)) {
            let line = self.lines.recv_timeout(deadline.saturating_duration_since(Instant::now()));
            lines.push(line.with_context(|| format!("{} crashed or hung before '{last}'", self.name))?);
        }
        Ok(lines)
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

/// Reads the score of a UCI `info` line, in centipawns.
fn score(info: &str) -> Option<i32> {
    let mut words = info.split_whitespace().skip_while(|&word| word != "score").skip(1);
    let unit = words.next()?;
    let value = words.next()?.parse::<i32>().ok()?;
    Some(centipawns(if unit == "mate" { Score::Mate(value) } else { Score::Centipawns(value) }))
}
