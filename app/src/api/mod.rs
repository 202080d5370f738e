//! The server functions. `docs/api.md` describes them for scripts.

mod client;
mod games;
mod learning;
mod player;

pub use games::*;
pub use learning::*;
pub use player::*;
