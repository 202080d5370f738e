//! The position on the editor's board. It need not be valid: the server says whether it is, and writes its
//! FEN.

use engine::{Color, Square};
use model::{Diagram, EditedPosition, Frame, Numbering, Piece, Placement, Right};

use crate::board::{Scene, Token};

#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    tokens: Vec<Token>,
    pub turn: Color,
    pub rights: Vec<Right>,
    /// The FEN's en passant square and move counters. They are dropped when a piece is changed.
    history: Option<String>,
    playable_squares: Vec<Square>,
    numbering: Numbering,
}

impl Setup {
    pub fn of(position: &EditedPosition) -> Setup {
        let Diagram { pieces, turn, rights, history } = position.diagram.clone();
        Setup {
            tokens: pieces
                .into_iter()
                .map(|Placement { square, piece }| Token { piece, square, is_taken: false })
                .collect(),
            turn,
            rights,
            history,
            playable_squares: position.playable_squares.clone(),
            numbering: position.numbering.clone(),
        }
    }

    pub fn diagram(&self) -> Diagram {
        let on_the_board = self.tokens.iter().filter(|token| !token.is_taken);
        Diagram {
            pieces: on_the_board.map(|&Token { square, piece, .. }| Placement { square, piece }).collect(),
            turn: self.turn,
            rights: self.rights.clone(),
            history: self.history.clone(),
        }
    }

    /// What the board draws. `fen` is the last FEN that the server wrote for it.
    pub fn scene(&self, fen: String) -> Scene {
        let frame = Frame { fen, turn: self.turn, check: None, balance: 0 };
        Scene { numbering: self.numbering.clone(), ..Scene::still(self.tokens.clone(), frame) }
    }

    fn token_at(&self, square: Square) -> Option<usize> {
        self.tokens.iter().position(|token| token.square == square && !token.is_taken)
    }

    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.token_at(square).map(|index| self.tokens[index].piece)
    }

    /// Puts a piece on a square, or with `None` empties the square.
    pub fn put(&mut self, square: Square, piece: Option<Piece>) {
        let piece = piece.filter(|_| self.playable_squares.contains(&square));
        // A token that has stood here is used again, so that nothing slides in from elsewhere.
        let reused =
            self.token_at(square).or_else(|| self.tokens.iter().position(|token| token.square == square));
        match (reused, piece) {
            (Some(index), None) => self.tokens[index].is_taken = true,
            (Some(index), Some(piece)) => self.tokens[index] = Token { piece, square, is_taken: false },
            (None, piece) => self.tokens.extend(piece.map(|piece| Token { piece, square, is_taken: false })),
        }
        self.history = None;
    }

    /// Moves a piece. A move onto its own square means that the piece was dragged off the board.
    pub fn shift(&mut self, from: Square, to: Square) {
        self.put(to, None);
        if let Some(index) = self.token_at(from).filter(|_| self.playable_squares.contains(&to)) {
            self.tokens[index].square = to;
        }
    }

    pub fn clear(&mut self) {
        for square in Square::ALL {
            self.put(square, None);
        }
        for right in &mut self.rights {
            right.is_held = false;
        }
    }
}

#[cfg(test)]
mod tests {
    use engine::Square::*;
    use model::Role;

    use super::*;

    fn empty(playable_squares: &[Square]) -> Setup {
        Setup {
            tokens: Vec::new(),
            turn: Color::White,
            rights: Vec::new(),
            history: Some("- 3 9".into()),
            playable_squares: playable_squares.into(),
            numbering: Numbering::default(),
        }
    }

    fn pieces(setup: &Setup) -> Vec<(Square, Role)> {
        setup.diagram().pieces.iter().map(|placement| (placement.square, placement.piece.role)).collect()
    }

    #[test]
    fn pieces_keep_to_the_playable_squares() {
        let mut setup = empty(&[A1]);
        for square in [A1, B1] {
            setup.put(square, Some(Role::Crowned.of(Color::Black)));
        }
        setup.shift(A1, A2);
        assert_eq!(pieces(&setup), [(A1, Role::Crowned)]);
    }

    #[test]
    fn pieces_are_put_moved_replaced_and_dragged_away() {
        let mut setup = empty(&Square::ALL);
        for (square, role) in [(A1, Role::Rook), (E1, Role::King), (H8, Role::Pawn), (C3, Role::Queen)] {
            setup.put(square, Some(role.of(Color::White)));
        }
        setup.shift(A1, H8);
        setup.shift(C3, C3);
        assert_eq!(pieces(&setup), [(H8, Role::Rook), (E1, Role::King)]);
        assert_eq!(setup.diagram().history, None);
    }
}
