//! `wasm-glue APP.wasm FOLDER` does what `wasm-bindgen --target web --out-name hoplite` does. That command
//! comes with a test runner and a web server, and takes three times as long to compile.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [input, folder] = &Vec::from_iter(std::env::args_os().skip(1))[..] else {
        bail!("usage: wasm-glue APP.wasm FOLDER");
    };
    Bindgen::new().input_path(input).out_name("hoplite").web(true)?.generate(folder)
}
