//! Opening theory: a tree of positions whose moves the engine has scored. `lab theory` builds it.

pub(crate) mod file;
mod judged_move;

use std::sync::LazyLock;

use file::TheoryFile;
pub use judged_move::JudgedMove;

use crate::{Position, Variant};

/// The moves that the built-in theory has judged in a position, best first. Standard chess has no theory, so
/// its list is always empty.
///
/// ```
/// use engine::{Position, Variant, theory};
///
/// let first_moves = theory::moves(&Position::start(Variant::Sacrifice));
/// assert_eq!(first_moves.len(), 48);
/// assert!(first_moves[0].mv.is_sacrifice());
/// assert!(theory::moves(&Position::start(Variant::Chess)).is_empty());
/// ```
pub fn moves(position: &Position) -> Vec<JudgedMove> {
    static SACRIFICE: LazyLock<TheoryFile> =
        LazyLock::new(|| TheoryFile::new(include_str!("../../theory/sacrifice.txt")));
    match position.variant() {
        Variant::Sacrifice => {
            let entry = SACRIFICE.entry(&position.fen(), |code| position.parse_uci(code).ok());
            entry.expect("the built-in theory is valid").moves
        }
        Variant::Chess => Vec::new(),
    }
}
