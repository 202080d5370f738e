//! A position under construction, which need not be valid. The server says whether it is.

use engine::{Color, Role, Square};
use model::{Frame, Piece, Snapshot};

use crate::board::{Scene, Token};

/// The letters of the castling rights, in a FEN's order.
pub const CASTLES: [(char, &str); 4] =
    [('K', "White O-O"), ('Q', "White O-O-O"), ('k', "Black O-O"), ('q', "Black O-O-O")];

#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    tokens: Vec<Token>,
    pub turn: Color,
    pub castling: [bool; 4],
    /// The en passant square and the counters, which last only until the board is changed.
    history: Option<String>,
}

impl Setup {
    pub fn of(position: &Snapshot) -> Setup {
        let mut fields = position.fen.splitn(4, ' ').skip(2);
        let rights = fields.next().unwrap_or_default();
        Setup {
            tokens: Scene::replay(&position.start, []).tokens,
            turn: position.turn,
            castling: CASTLES.map(|(letter, _)| rights.contains(letter)),
            history: fields.next().map(String::from),
        }
    }

    fn token_at(&self, square: Square) -> Option<usize> {
        self.tokens.iter().position(|token| token.square == square && !token.is_taken)
    }

    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.token_at(square).map(|index| self.tokens[index].piece)
    }

    pub fn put(&mut self, square: Square, piece: Option<Piece>) {
        // A token that has stood here is used again, so that nothing slides in from elsewhere.
        let own =
            self.token_at(square).or_else(|| self.tokens.iter().position(|token| token.square == square));
        match (own, piece) {
            (Some(index), None) => self.tokens[index].is_taken = true,
            (Some(index), Some(piece)) => self.tokens[index] = Token { piece, square, is_taken: false },
            (None, piece) => self.tokens.extend(piece.map(|piece| Token { piece, square, is_taken: false })),
        }
        self.history = None;
    }

    /// A piece that is moved onto its own square has been dragged off the board.
    pub fn shift(&mut self, from: Square, to: Square) {
        self.put(to, None);
        if let Some(index) = self.token_at(from) {
            self.tokens[index].square = to;
        }
    }

    pub fn clear(&mut self) {
        Square::ALL.into_iter().for_each(|square| self.put(square, None));
        self.castling = [false; 4];
    }

    pub fn fen(&self) -> String {
        let rights: String = CASTLES
            .iter()
            .zip(self.castling)
            .filter_map(|(&(letter, _), is_on)| is_on.then_some(letter))
            .collect();
        let rights = if rights.is_empty() { "-" } else { &rights };
        format!(
            "{} {} {rights} {}",
            engine::fen_board(|square| self.piece_at(square).and_then(chess_piece)),
            &self.turn.name()[..1],
            self.history.as_deref().unwrap_or("- 0 1")
        )
    }

    pub fn scene(&self) -> Scene {
        let frame = Frame { fen: self.fen(), turn: self.turn, check: None, balance: 0 };
        Scene::still(self.tokens.clone(), frame)
    }
}

fn chess_piece(piece: Piece) -> Option<engine::Piece> {
    Role::ALL.into_iter().map(|role| role.of(piece.color)).find(|&own| piece == own.into())
}

#[cfg(test)]
mod tests {

    use engine::Square::*;

    use super::*;

    #[test]
    fn pieces_are_put_moved_replaced_and_dragged_away() {
        let mut setup = Setup {
            tokens: Vec::new(),
            turn: Color::Black,
            castling: [true, false, false, true],
            history: None,
        };
        for (square, role) in [(A1, Role::Rook), (E1, Role::King), (H8, Role::Pawn), (C3, Role::Queen)] {
            setup.put(square, Some(role.of(Color::White).into()));
        }
        setup.shift(A1, H8);
        setup.shift(C3, C3);
        assert_eq!(setup.fen(), "7R/8/8/8/8/8/8/4K3 b Kq - 0 1");
    }
}
