//! The server functions. Each is written once, here, and calls the `backend` crate directly.
//! `docs/reference/api.md` describes them for scripts.

// In the browser's build, `#[server]` drops a function's own lint attributes.
#![allow(clippy::too_many_arguments, reason = "each argument is a field of the request")]

mod client;
mod club;
mod games;
mod learning;
mod player;
mod protocol;
#[cfg(feature = "ssr")]
mod server;
mod studies;
mod upload;

pub use club::*;
pub use games::*;
pub use learning::*;
pub use player::*;
#[cfg(feature = "ssr")]
pub use server::is_guest;
pub use studies::*;
pub use upload::upload;
