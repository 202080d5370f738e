//! What the network is told about a position.
//!
//! Each side has eight planes, or sets of squares: its six kinds of piece, its pawns that have a
//! neighbour, and its passed pawns. The last two are implied by the others, but a network of one
//! layer would need far more games to work them out.

use crate::board::{Bitboard, Color, Position, Role};
use crate::eval::pawns;

const PLANES_PER_SIDE: usize = 8;
const PLANES: usize = 2 * PLANES_PER_SIDE;

/// An input is numbered 64 × plane + square, with White's planes first.
pub const INPUTS: usize = 64 * PLANES;
/// The output has a set of weights for each stage of the game, told by the number of pieces.
pub const STAGES: usize = 4;
/// No position has more inputs on: 32 pieces, and two more inputs for each of 16 pawns.
pub(super) const MAX_ACTIVE: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(32))]
pub(super) struct Planes([Bitboard; PLANES]);

impl Planes {
    pub const EMPTY: Planes = Planes([Bitboard::EMPTY; PLANES]);

    #[inline(always)]
    pub fn of(position: &Position) -> Planes {
        let mut planes = Planes::EMPTY;
        for (side, color) in planes.0.as_chunks_mut::<PLANES_PER_SIDE>().0.iter_mut().zip(Color::ALL) {
            for role in Role::ALL {
                side[role.index()] = position.pieces_of(color, role);
            }
            let own_pawns = position.pieces_of(color, Role::Pawn);
            side[6] = own_pawns & own_pawns.beside();
            side[7] = pawns::passed(position, color);
        }
        planes
    }

    /// Calls `visit` with each input that differs from `earlier`, and whether it is now on. Comparing
    /// planes covers every kind of move, and its side effects on other pawns, with no special case.
    #[inline(always)]
    pub fn for_each_change(&self, earlier: &Planes, mut visit: impl FnMut(usize, bool)) {
        let mut changed = 0_u32;
        for plane in 0..PLANES {
            changed |= u32::from(self.0[plane] != earlier.0[plane]) << plane;
        }
        while changed != 0 {
            let plane = changed.trailing_zeros() as usize % PLANES;
            changed &= changed - 1;
            for square in self.0[plane] ^ earlier.0[plane] {
                visit(64 * plane + square.index(), self.0[plane].contains(square));
            }
        }
    }
}

/// Each side sees the board as if it were White with its king on the queen's wing, so that what is
/// learned about one position holds for its mirror images. Returns the bits of an input's number
/// that this flips.
#[inline(always)]
pub(super) fn perspective(position: &Position, color: Color) -> usize {
    const OTHER_SIDE: usize = 64 * PLANES_PER_SIDE + 0b111_000;
    const OTHER_WING: usize = 0b000_111;
    color.index() * OTHER_SIDE + usize::from(position.king(color).file() >= 4) * OTHER_WING
}

#[inline(always)]
pub(super) fn stage(position: &Position) -> usize {
    ((position.occupied().len() - 1) * STAGES / 32).min(STAGES - 1)
}

/// The same, as the trainer needs it.
#[cfg(feature = "tuning")]
pub struct ActiveInputs {
    /// The inputs that are on, as the side to move sees them.
    pub inputs: arrayvec::ArrayVec<u16, MAX_ACTIVE>,
    /// Flipping these bits of an input's number gives the same input as the opponent sees it.
    pub to_opponent: u16,
    /// Which of the output's sets of weights applies.
    pub stage: u8,
}

#[cfg(feature = "tuning")]
impl ActiveInputs {
    /// Lists the inputs of a position.
    pub fn of(position: &Position) -> ActiveInputs {
        let [ours, theirs] = [position.turn(), !position.turn()].map(|color| perspective(position, color));
        let mut inputs = arrayvec::ArrayVec::new();
        Planes::of(position).for_each_change(&Planes::EMPTY, |input, _| inputs.push((input ^ ours) as u16));
        ActiveInputs { inputs, to_opponent: (ours ^ theirs) as u16, stage: stage(position) as u8 }
    }
}
