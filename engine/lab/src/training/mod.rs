//! Learning from the engine's own games: playing them, storing them, and fitting weights to them.

pub mod findings;
mod records;
pub mod self_play;
pub mod tuner;
mod weights_file;
