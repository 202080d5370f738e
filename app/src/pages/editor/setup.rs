//! A position under construction, which need not be valid. The server says whether it is.

use engine::{Color, Role, Square};
use model::{Frame, Piece};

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
    /// As much as can be put on a board. Only the first field of the FEN has to make sense.
    pub fn read(fen: &str) -> Option<Setup> {
        let mut fields = fen
            .trim_start_matches('\u{feff}')
            .split(|c: char| c.is_whitespace() || c == '_')
            .filter(|field| !field.is_empty());
        let board = engine::read_fen_board(fields.next()?).ok()?;
        let token = |(square, piece): (Square, Option<engine::Piece>)| {
            Some(Token { piece: piece?.into(), square, is_taken: false })
        };
        let turn = if fields.next() == Some("b") { Color::Black } else { Color::White };
        let rights = fields
            .next()
            .unwrap_or_default()
            .replace('H', "K")
            .replace('A', "Q")
            .replace('h', "k")
            .replace('a', "q");
        Some(Setup {
            tokens: Square::ALL.into_iter().zip(board).filter_map(token).collect(),
            turn,
            castling: CASTLES.map(|(letter, _)| rights.contains(letter)),
            history: Some(fields.collect::<Vec<_>>().join(" ")).filter(|history| !history.is_empty()),
        })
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
    fn a_position_that_is_not_valid_can_be_read_and_mended() {
        let mut setup = Setup::read(" 4k3/8/8/8/8/8/4R3/4K3  w Q - 3 9").unwrap();
        setup.turn = Color::Black;
        assert_eq!(setup.fen(), "4k3/8/8/8/8/8/4R3/4K3 b Q - 3 9");
        assert_eq!(Setup::read("4k3/8/8"), None);
    }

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
