//! Positions and moves as text, in the forms that PDN uses.

mod fen;
mod moves;

pub use fen::{Diagram, FenError};
pub use moves::MoveError;

use crate::Square;

fn read_square(text: &str) -> Option<Square> {
    text.parse().ok().filter(|_| !text.starts_with('+')).and_then(Square::numbered)
}
