//! The four ways to castle, and which of them are still allowed.

use super::Square::{self, *};
use super::{Color, Move, MoveKind};

/// One of the four ways to castle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Castle {
    /// The letter that stands for this castling right in a FEN.
    pub letter: char,
    pub color: Color,
    pub king_from: Square,
    pub king_to: Square,
    pub rook_from: Square,
    pub rook_to: Square,
    bit: u8,
}

impl Castle {
    #[rustfmt::skip]
    pub const ALL: [Castle; 4] = [
        Castle { letter: 'K', color: Color::White, king_from: E1, king_to: G1, rook_from: H1, rook_to: F1, bit: 1 },
        Castle { letter: 'Q', color: Color::White, king_from: E1, king_to: C1, rook_from: A1, rook_to: D1, bit: 2 },
        Castle { letter: 'k', color: Color::Black, king_from: E8, king_to: G8, rook_from: H8, rook_to: F8, bit: 4 },
        Castle { letter: 'q', color: Color::Black, king_from: E8, king_to: C8, rook_from: A8, rook_to: D8, bit: 8 },
    ];

    /// A side's two ways to castle: kingside, then queenside.
    pub const fn both(color: Color) -> [Castle; 2] {
        [Castle::ALL[2 * color.index()], Castle::ALL[2 * color.index() + 1]]
    }

    pub fn of(mv: Move) -> Option<Castle> {
        Castle::ALL.into_iter().find(|castle| castle.as_move() == mv)
    }

    pub const fn as_move(self) -> Move {
        Move::new(self.king_from, self.king_to, MoveKind::Castle)
    }

    pub fn is_kingside(self) -> bool {
        self.king_to > self.king_from
    }
}

impl Move {
    /// The rook's origin and destination, if this move castles.
    pub fn castling_rook(self) -> Option<(Square, Square)> {
        let castle = Castle::of(self)?;
        Some((castle.rook_from, castle.rook_to))
    }
}

/// The set of ways to castle whose king and rook have not yet moved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct CastlingRights(u8);

/// For each square, the rights that are lost when a move starts or ends there.
const LOST_AT: [u8; 64] = {
    let mut lost = [0; 64];
    let mut i = 0;
    while i < Castle::ALL.len() {
        let castle = Castle::ALL[i];
        lost[castle.king_from.index()] |= castle.bit;
        lost[castle.rook_from.index()] |= castle.bit;
        i += 1;
    }
    lost
};

impl CastlingRights {
    pub const fn allows(self, castle: Castle) -> bool {
        self.0 & castle.bit != 0
    }

    pub fn iter(self) -> impl Iterator<Item = Castle> {
        Castle::ALL.into_iter().filter(move |&castle| self.allows(castle))
    }

    pub const fn after(self, mv: Move) -> CastlingRights {
        CastlingRights(self.0 & !(LOST_AT[mv.from().index()] | LOST_AT[mv.to().index()]))
    }

    pub const fn index(self) -> usize {
        (self.0 & 15) as usize
    }
}

impl FromIterator<Castle> for CastlingRights {
    fn from_iter<I: IntoIterator<Item = Castle>>(castles: I) -> CastlingRights {
        CastlingRights(castles.into_iter().fold(0, |bits, castle| bits | castle.bit))
    }
}
