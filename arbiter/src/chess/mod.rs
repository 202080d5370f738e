//! Adapts the `engine` crate, which knows standard chess and sacrifice chess, to this crate's types.

mod describe;
mod diagram;
mod exact;
mod rules;
mod search;

pub use describe::describe;
pub(crate) use describe::{NULL_MOVE, frame, placement, premoves};
pub(crate) use diagram::{diagram_fen, has_chess960_castling, read_diagram};
pub(crate) use rules::{could_win, move_id, parse_move, pass, play, refused_move, result, set_up};
pub use rules::{notation, up_to};
pub(crate) use search::{analyse, choose, engine_info};
