//! Adapts the `checkers` crate to this crate's types.

mod describe;
mod diagram;
mod rules;
mod search;

pub use describe::{describe, frame, placement, playable_squares, premoves};
pub use diagram::{diagram_fen, read_diagram};
pub use rules::{move_id, parse_move, play, refused_move, result, set_up, short_notation};
pub use search::{analyse, choose, engine_info};
