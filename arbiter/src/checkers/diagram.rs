//! Converts between FEN and the editor's diagrams of checkers, which need not be valid positions.

use checkers::{Piece, Square};
use model::{Diagram, Role};

use super::describe::placement;

/// Reads a well-formed FEN, whether or not its position is valid.
pub fn read_diagram(fen: &str) -> Option<Diagram> {
    let checkers::Diagram { turn, pieces } = checkers::Diagram::read(fen).ok()?;
    Some(Diagram {
        pieces: pieces.into_iter().map(placement).collect(),
        turn,
        rights: Vec::new(),
        history: None,
    })
}

/// Writes the FEN of a diagram that has only checkers pieces, all on dark squares.
pub fn diagram_fen(diagram: &Diagram) -> String {
    let pieces = Square::all().filter_map(|square| {
        let piece = diagram.pieces.iter().find(|placement| placement.square == square.place())?.piece;
        Some((square, Piece { color: piece.color, is_king: piece.role == Role::Crowned }))
    });
    checkers::Diagram { turn: diagram.turn, pieces: pieces.collect() }.fen()
}
