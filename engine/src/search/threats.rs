//! What the side that has just moved attacks. Whether a quiet move is good depends much on that.

use crate::board::{Bitboard, Move, Position, Role, attacks};

/// The attacked squares, by the cheapest attacker. Each set includes those before it.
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
        let (them, occupied) = (!position.turn(), position.occupied());
        let by_pawn = attacks::pawns(them, position.pieces_of(them, Role::Pawn));
        let mut attacked = by_pawn;
        let [_, by_minor, by_rook, by_queen] = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen].map(
            #[inline(always)]
            |role| {
                for square in position.pieces_of(them, role) {
                    attacked |= attacks::of(role.of(them), square, occupied);
                }
                attacked
            },
        );
        Threats { by_pawn, by_minor, by_rook, by_any: by_queen | attacks::king(position.king(them)) }
    }

    /// For each role, the squares on which something cheaper could take it.
    #[inline(always)]
    pub fn by_cheaper(&self) -> [Bitboard; 6] {
        [Bitboard::EMPTY, self.by_pawn, self.by_pawn, self.by_minor, self.by_rook, Bitboard::EMPTY]
    }

    #[inline(always)]
    pub fn by_pawn(&self) -> Bitboard {
        self.by_pawn
    }

    /// From 0 to 3: whether a move leaves an attacked square, and whether it lands on one.
    #[inline(always)]
    pub fn exposure(&self, mv: Move) -> usize {
        2 * usize::from(self.by_any.contains(mv.from())) + usize::from(self.by_any.contains(mv.to()))
    }
}
