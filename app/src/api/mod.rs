//! The server functions. Each is written once, here, and calls the `backend` crate directly.
//! `docs/reference/api.md` describes them for scripts.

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
