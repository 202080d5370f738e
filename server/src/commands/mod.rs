//! What the binary can be asked to do.

mod export;
mod import;
mod serve;

pub use export::export;
pub use import::import;
pub use serve::serve;
