//! Learning from the engine's own games: playing them, storing them, and fitting weights to them.

pub mod curve;
mod endings;
pub mod generate;
pub mod learn;
pub mod network;
pub mod records;
pub mod self_play;
pub mod tuner;
mod weights_file;
