//! The fuzz targets. `FUZZ_TARGET` names one; see `scripts/fuzz`.
//!
//! Built without the fuzzer, it replays the files that it is given: `FUZZ_TARGET=pgn cargo run -p fuzz FILE`.

#![cfg_attr(fuzzing, no_main)]

// The UCI reader is part of a binary, so it is compiled here from its source.
#[allow(dead_code)]
#[path = "../../../engine/src/bin/hoplite-uci/command.rs"]
mod command;
#[allow(dead_code)]
#[path = "../../../engine/src/bin/hoplite-uci/options.rs"]
mod options;
mod targets;

use std::sync::LazyLock;

static TARGET: LazyLock<fn(&[u8])> = LazyLock::new(|| {
    let name = std::env::var("FUZZ_TARGET").unwrap_or_default();
    targets::ALL
        .into_iter()
        .find(|(own, _)| *own == name)
        .expect("FUZZ_TARGET is fen, san, pgn, pdn or uci")
        .1
});

#[cfg(fuzzing)]
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| TARGET(bytes));

#[cfg(not(fuzzing))]
fn main() -> std::io::Result<()> {
    std::env::args_os().skip(1).try_for_each(|path| std::fs::read(path).map(|bytes| TARGET(&bytes)))
}
