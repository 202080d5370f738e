//! The squares that the opponent attacks. Move ordering and history use them to tell escapes from blunders.

use crate::board::{AttackMap, Bitboard, Move};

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
    pub fn new(enemy: &AttackMap) -> Threats {
        let [by_pawn, by_knight, by_bishop, by_rook, ..] = enemy.by_role;
        let by_minor = by_pawn | by_knight | by_bishop;
        Threats { by_pawn, by_minor, by_rook: by_minor | by_rook, by_any: enemy.once }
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
