//! Attacks, x-rays and pawn pairs, for code that explains a position in words.

use super::{Bitboard, Color, Position, Role, Square, attacks};

impl Position {
    /// The squares of one side's pieces that attack or defend a square, pinned or not.
    ///
    /// ```
    /// use engine::{Color, Position, Square, Variant};
    ///
    /// let start = Position::start(Variant::Sacrifice);
    /// let guards = Vec::from_iter(start.attackers_of(Square::F3, Color::White));
    /// assert_eq!(guards, [Square::G1, Square::E2, Square::G2]);
    /// ```
    pub fn attackers_of(&self, square: Square, color: Color) -> impl Iterator<Item = Square> + use<> {
        self.attackers(square, color, self.occupied()).into_iter()
    }

    /// Looks through the piece on `shield`, as a pin or skewer does. Returns the square of the piece behind
    /// it that the piece on `from` would then attack.
    ///
    /// ```
    /// use engine::{Position, Square, Variant};
    ///
    /// let start = Position::start(Variant::Sacrifice);
    /// assert_eq!(start.piece_behind(Square::A1, Square::A2), Some(Square::A7));
    /// assert_eq!(start.piece_behind(Square::B1, Square::D2), None);
    /// ```
    pub fn piece_behind(&self, from: Square, shield: Square) -> Option<Square> {
        let piece = self.piece_at(from)?;
        let occupied = self.occupied();
        let reach = |occupied: Bitboard| attacks::of(piece, from, occupied);
        (reach(occupied & !shield.bit()) & !reach(occupied) & occupied).first()
    }

    /// How many sacrifices a side could make one after another without first advancing a pawn.
    ///
    /// ```
    /// use engine::{Color, Position, Variant};
    ///
    /// assert_eq!(Position::start(Variant::Sacrifice).pawn_pairs(Color::White), 4);
    /// assert_eq!(Position::start(Variant::Chess).pawn_pairs(Color::White), 0);
    /// ```
    pub fn pawn_pairs(&self, color: Color) -> usize {
        if self.variant().allows_sacrifice() { self.pieces_of(color, Role::Pawn).pairs() } else { 0 }
    }
}
