//! A position under construction, which need not be valid. The server says whether it is.

use checkers::Diagram;
use engine::{Color, Role, Square};
use model::{Frame, Numbering, Piece, Variant};

use crate::board::{Scene, Token};

/// The letters of the castling rights, in a FEN's order.
pub const CASTLES: [(char, &str); 4] =
    [('K', "White O-O"), ('Q', "White O-O-O"), ('k', "Black O-O"), ('q', "Black O-O-O")];

#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    pub variant: Variant,
    tokens: Vec<Token>,
    pub turn: Color,
    pub castling: [bool; 4],
    /// The en passant square and the counters, which last only until the board is changed.
    history: Option<String>,
}

impl Setup {
    pub fn start(variant: Variant) -> Setup {
        let fen = if variant == Variant::Checkers {
            checkers::Position::START.fen()
        } else {
            engine::START_FEN.into()
        };
        Setup::read(variant, &fen).expect("the usual start is valid")
    }

    /// As much as can be put on a board.
    pub fn read(variant: Variant, fen: &str) -> Option<Setup> {
        if variant == Variant::Checkers { Setup::read_checkers(fen) } else { Setup::read_chess(variant, fen) }
    }

    fn read_checkers(fen: &str) -> Option<Setup> {
        let Diagram { turn, pieces } = Diagram::read(fen).ok()?;
        let token = |(square, piece): (checkers::Square, checkers::Piece)| {
            let role = if piece.is_king { model::Role::Crowned } else { model::Role::Man };
            Token { piece: role.of(piece.color), square: square.place(), is_taken: false }
        };
        let tokens = pieces.into_iter().map(token).collect();
        Some(Setup { variant: Variant::Checkers, tokens, turn, castling: [false; 4], history: None })
    }

    /// Only the first field of the FEN has to make sense.
    fn read_chess(variant: Variant, fen: &str) -> Option<Setup> {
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
            variant,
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

    fn is_in_play(&self, square: Square) -> bool {
        self.variant != Variant::Checkers || !square.is_light()
    }

    pub fn put(&mut self, square: Square, piece: Option<Piece>) {
        let piece = piece.filter(|_| self.is_in_play(square));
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
        if let Some(index) = self.token_at(from).filter(|_| self.is_in_play(to)) {
            self.tokens[index].square = to;
        }
    }

    pub fn clear(&mut self) {
        Square::ALL.into_iter().for_each(|square| self.put(square, None));
        self.castling = [false; 4];
    }

    pub fn fen(&self) -> String {
        if self.variant == Variant::Checkers { self.checkers_fen() } else { self.chess_fen() }
    }

    fn checkers_fen(&self) -> String {
        let pieces = checkers::Square::all().filter_map(|square| {
            let Piece { color, role } = self.piece_at(square.place())?;
            Some((square, checkers::Piece { color, is_king: role == model::Role::Crowned }))
        });
        Diagram { turn: self.turn, pieces: pieces.collect() }.fen()
    }

    fn chess_fen(&self) -> String {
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
        let numbered = checkers::Square::all().filter(|_| self.variant == Variant::Checkers);
        let numbering = Numbering(numbered.map(checkers::Square::place).collect());
        Scene { numbering, ..Scene::still(self.tokens.clone(), frame) }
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
        let mut setup = Setup::read(Variant::Chess, " 4k3/8/8/8/8/8/4R3/4K3  w Q - 3 9").unwrap();
        setup.turn = Color::Black;
        assert_eq!(setup.fen(), "4k3/8/8/8/8/8/4R3/4K3 b Q - 3 9");
        assert_eq!(Setup::read(Variant::Chess, "4k3/8/8"), None);
    }

    #[test]
    fn checkers_keeps_to_the_dark_squares() {
        let mut setup = Setup::read(Variant::Checkers, "W:WK1,2:B").unwrap();
        for square in [A1, B1] {
            setup.put(square, Some(model::Role::Crowned.of(Color::Black)));
        }
        setup.shift(B8, A8);
        assert_eq!(setup.fen(), "W:WK1,2:BK29");
    }

    #[test]
    fn pieces_are_put_moved_replaced_and_dragged_away() {
        let mut setup = Setup {
            variant: Variant::Chess,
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
