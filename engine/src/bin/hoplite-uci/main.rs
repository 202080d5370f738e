//! `hoplite-uci`: the engine behind the Universal Chess Interface, for GUIs, bots and match tools.

mod bench;
mod command;
mod job;
mod options;
mod output;
mod session;

use std::io::{self, BufRead, Read};
use std::ops::ControlFlow;
use std::process::ExitCode;

use engine::Instructions;
use session::Session;

/// The longest line of input that is accepted. It is ten times what the longest possible game needs.
const MAX_LINE_BYTES: usize = 1 << 20;

const USAGE: &str = "\
Hoplite, an engine for sacrifice chess and standard chess.

Usage: hoplite-uci                 speak UCI on standard input and output
       hoplite-uci bench [DEPTH]   search a fixed set of positions, and print the nodes and speed

A first argument --portable avoids the instructions that older processors lack, and --avx2 avoids only AVX-512.";

fn main() -> ExitCode {
    let mut arguments: Vec<String> =
        std::env::args_os().skip(1).map(|arg| arg.to_string_lossy().into()).collect();
    let limit = match arguments.first().map(String::as_str) {
        Some("--portable") => Some(Instructions::Portable),
        Some("--avx2") => Some(Instructions::Avx2),
        _ => None,
    };
    if let Some(limit) = limit {
        engine::limit_instructions(limit);
        arguments.remove(0);
    }
    match arguments.first().map(String::as_str) {
        None => run_session(),
        Some("bench") => _ = Session::new().handle_line(&arguments.join(" ")),
        Some("-h" | "--help") => output::line(USAGE),
        Some("-V" | "--version") => output::line(concat!("hoplite-uci ", env!("CARGO_PKG_VERSION"))),
        Some(unknown) => {
            eprintln!("Unknown argument '{unknown}'.\n\n{USAGE}");
            return ExitCode::from(2);
        }
    }
    ExitCode::SUCCESS
}

/// Reads and runs commands until `quit` or the end of the input.
fn run_session() {
    let mut session = Session::new();
    let mut input = io::stdin().lock();
    let mut line = Vec::new();
    // Input is read as bytes, so that a line that is not UTF-8 does not end the session.
    while let Ok(length @ 1..) = (&mut input).take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut line) {
        if length > MAX_LINE_BYTES && !line.ends_with(b"\n") {
            output::info_string(format!("a line may have at most {MAX_LINE_BYTES} bytes"));
            _ = input.skip_until(b'\n');
        } else if session.handle_line(&String::from_utf8_lossy(&line)) == ControlFlow::Break(()) {
            break;
        }
        line.clear();
    }
    session.stop();
}
