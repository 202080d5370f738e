//! The fuzz targets. The variable `FUZZ_TARGET` names the target to run; see `scripts/fuzz`.
//!
//! When built without the fuzzer, this program replays the files that it is given:
//! `FUZZ_TARGET=pgn cargo run -p fuzz FILE`.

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

use targets::Target;

static TARGET: LazyLock<Target> = LazyLock::new(|| {
    let name = std::env::var("FUZZ_TARGET").unwrap_or_default();
    name.parse().expect("FUZZ_TARGET is fen, san, pgn, pdn or uci")
});

#[cfg(fuzzing)]
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| TARGET.run(bytes));

#[cfg(not(fuzzing))]
fn main() -> std::io::Result<()> {
    for path in std::env::args_os().skip(1) {
        TARGET.run(&std::fs::read(path)?);
    }
    Ok(())
}
