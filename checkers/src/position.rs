//! A position, and what a move does to it.

use engine::Color;

use crate::Move;
use crate::square::{self, BOARD, Square, back_row, span};

/// A man or a king.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Piece {
    pub color: Color,
    pub is_king: bool,
}

/// A valid position: at most twelve pieces a side, and no man on the row that would have crowned it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// The pieces of the side to move.
    pub(crate) ours: u64,
    /// The pieces of its opponent.
    pub(crate) theirs: u64,
    pub(crate) kings: u64,
    pub(crate) turn: Color,
    /// Plies since the last capture or move of a man.
    pub(crate) quiet_plies: u16,
    pub(crate) move_number: u32,
}

impl Position {
    /// The usual start, with Black to move.
    pub const START: Position = Position {
        ours: span(1, 12),
        theirs: span(21, 32),
        kings: 0,
        turn: Color::Black,
        quiet_plies: 0,
        move_number: 1,
    };

    /// The side to move.
    pub const fn turn(&self) -> Color {
        self.turn
    }

    /// The number of the move about to be played. It starts at 1, and rises after each of White's moves.
    pub const fn move_number(&self) -> u32 {
        self.move_number
    }

    /// The piece on a square.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let color = Color::ALL.into_iter().find(|&color| self.side(color) & square.bit() != 0)?;
        Some(Piece { color, is_king: self.kings & square.bit() != 0 })
    }

    /// Every piece, in the order of the squares' numbers.
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        square::squares(self.ours | self.theirs).filter_map(|square| Some((square, self.piece_at(square)?)))
    }

    /// The number of pieces on the board.
    pub const fn piece_count(&self) -> u32 {
        (self.ours | self.theirs).count_ones()
    }

    /// The plies since the last capture or move of a man.
    pub const fn quiet_plies(&self) -> u16 {
        self.quiet_plies
    }

    /// How many more pieces White has than Black.
    pub fn material_balance(&self) -> i32 {
        self.turn.sign() * (self.ours.count_ones() as i32 - self.theirs.count_ones() as i32)
    }

    /// A hash of the pieces and the turn.
    pub fn key(&self) -> u64 {
        let mix = |hash: u64, word: u64| {
            let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
            product as u64 ^ (product >> 64) as u64
        };
        [self.ours, self.theirs, self.kings].into_iter().fold(u64::MAX << self.turn.index() << 40, mix)
    }

    /// The position after a move that is known to be legal.
    #[inline(always)]
    pub(crate) fn after(&self, mv: Move) -> Position {
        let from = mv.from().bit();
        let to = mv.to().bit();
        let is_king = self.kings & from != 0;
        let crown = if is_king { to } else { to & back_row(!self.turn) };
        Position {
            ours: self.theirs & !mv.captured,
            theirs: self.ours & !from | to,
            kings: self.kings & !(from | mv.captured) | crown,
            turn: !self.turn,
            quiet_plies: if is_king && !mv.is_jump() { self.quiet_plies.saturating_add(1) } else { 0 },
            move_number: self.move_number.wrapping_add(u32::from(self.turn == Color::White)),
        }
    }

    /// This position with the turn passed to the other side.
    #[inline(always)]
    pub(crate) fn passed(&self) -> Position {
        Position { ours: self.theirs, theirs: self.ours, turn: !self.turn, ..*self }
    }

    /// The equivalent position with Black to move. If it is White's turn, the colours are swapped and the
    /// board is turned round.
    pub(crate) fn as_black(&self) -> Position {
        if self.turn == Color::Black {
            return *self;
        }
        let [ours, theirs, kings] = [self.ours, self.theirs, self.kings].map(square::rotated);
        Position { ours, theirs, kings, turn: Color::Black, ..*self }
    }

    pub(crate) fn side(&self, color: Color) -> u64 {
        if color == self.turn { self.ours } else { self.theirs }
    }

    pub(crate) const fn empty(&self) -> u64 {
        BOARD & !(self.ours | self.theirs)
    }
}
