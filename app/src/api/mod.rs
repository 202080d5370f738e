//! The server functions. `docs/api.md` describes them for scripts.

mod client;
mod games;
mod learning;

pub use games::*;
pub use learning::*;
