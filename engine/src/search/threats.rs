//! The squares that the opponent attacks. Move ordering and history use them to tell escapes from blunders.

use crate::board::{Bitboard, Move, Piece, Position, Role, attacks};

/// The attacked squares, grouped by the attacker's value. Each set includes the ones before it.
#[derive(Clone, Copy, Default)]
pub(super) struct Threats {
    by_pawn: Bitboard,
    by_minor: Bitboard,
    by_rook: Bitboard,
    by_any: Bitboard,
}

impl Threats {
    #[inline(always)]
    pub fn against_mover(position: &Position) -> Threats {
        let them = !position.turn();
        let by_pawn = attacks::pawns(them, position.pieces_of(them, Role::Pawn));
        let by_minor = by_pawn
            | attacked_by(position, Role::Knight.of(them))
            | attacked_by(position, Role::Bishop.of(them));
        let by_rook = by_minor | attacked_by(position, Role::Rook.of(them));
        let by_any =
            by_rook | attacked_by(position, Role::Queen.of(them)) | attacks::king(position.king(them));
        Threats { by_pawn, by_minor, by_rook, by_any }
    }

    /// For each role, the squares on which a cheaper enemy piece could capture it.
    #[inline(always)]
    pub fn by_cheaper(&self) -> [Bitboard; 6] {
        [Bitboard::EMPTY, self.by_pawn, self.by_pawn, self.by_minor, self.by_rook, Bitboard::EMPTY]
    }

    #[inline(always)]
    pub fn by_pawn(&self) -> Bitboard {
        self.by_pawn
    }

    /// A number from 0 to 3: 2 if the move leaves an attacked square, plus 1 if it lands on one.
    #[inline(always)]
    pub fn exposure(&self, mv: Move) -> usize {
        2 * usize::from(self.by_any.contains(mv.from())) + usize::from(self.by_any.contains(mv.to()))
    }
}

#[inline(always)]
fn attacked_by(position: &Position, piece: Piece) -> Bitboard {
    let mut attacked = Bitboard::EMPTY;
    for square in position.pieces_of(piece.color, piece.role) {
        attacked |= attacks::of(piece, square, position.occupied());
    }
    attacked
}
