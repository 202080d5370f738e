//! All the squares that one side attacks. The network and the move ordering both need them.

use super::{Bitboard, Color, Position, Role, attacks};

/// The squares that one side attacks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct AttackMap {
    pub by_role: [Bitboard; 6],
    /// The squares that at least one piece attacks.
    pub once: Bitboard,
    /// The squares that at least two pieces attack.
    pub twice: Bitboard,
}

impl AttackMap {
    /// Returns White's map and Black's.
    #[inline(always)]
    pub fn of_both_sides(position: &Position) -> [AttackMap; 2] {
        [AttackMap::of(position, Color::White), AttackMap::of(position, Color::Black)]
    }

    #[inline(always)]
    pub fn of(position: &Position, us: Color) -> AttackMap {
        let ahead = position.pieces_of(us, Role::Pawn).forward(us);
        let mut all = AttackMap::default();
        all.add(Role::Pawn, ahead.east());
        all.add(Role::Pawn, ahead.west());
        all.add_pieces(position, us, Role::Knight);
        all.add_pieces(position, us, Role::Bishop);
        all.add_pieces(position, us, Role::Rook);
        all.add_pieces(position, us, Role::Queen);
        all.add(Role::King, attacks::king(position.king(us)));
        all
    }

    #[inline(always)]
    fn add_pieces(&mut self, position: &Position, us: Color, role: Role) {
        for square in position.pieces_of(us, role) {
            self.add(role, attacks::of(role.of(us), square, position.occupied()));
        }
    }

    #[inline(always)]
    fn add(&mut self, role: Role, squares: Bitboard) {
        self.by_role[role.index()] |= squares;
        self.twice |= self.once & squares;
        self.once |= squares;
    }
}
