//! What the network is told about a position.
//!
//! It is told in planes, or sets of squares. Each side has eight for its pieces: the six kinds, its pawns
//! that have a neighbour, and its passed pawns. It has eight more for [`tactics`]. All but the first six
//! are implied by the others, but a network of one layer would need far more games to work them out.

use super::tactics;
use crate::board::{Bitboard, Color, Position, Role};
use crate::eval::pawns;

const PLANES_PER_GROUP: usize = 8;
/// White's pieces, Black's pieces, White's tactics and Black's tactics.
const GROUPS: usize = 4;
const PLANES: usize = GROUPS * PLANES_PER_GROUP;

/// An input is numbered 64 × plane + square.
pub const INPUTS: usize = 64 * PLANES;
/// The output has a set of weights for each stage of the game, told by the number of pieces.
pub const STAGES: usize = 4;
/// No position has more inputs on. Each of 32 pieces is in at most 5 planes of its own side, and each
/// king has at most 8 blockers, 35 squares of check and 27 of check by a queen.
pub(super) const MAX_ACTIVE: usize = 32 * 5 + 2 * (8 + 35 + 27);

pub(super) type Group = [Bitboard; PLANES_PER_GROUP];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(32))]
pub(super) struct Planes([Group; GROUPS]);

impl Planes {
    pub const EMPTY: Planes = Planes([[Bitboard::EMPTY; PLANES_PER_GROUP]; GROUPS]);

    #[inline(always)]
    pub fn of(position: &Position) -> Planes {
        let white = pieces(position, Color::White);
        let black = pieces(position, Color::Black);
        let [.., white_passed] = white;
        let [.., black_passed] = black;
        let [white_tactics, black_tactics] = tactics::planes(position, white_passed | black_passed);
        Planes([white, black, white_tactics, black_tactics])
    }

    /// Calls `visit` with each input that differs from `earlier`, and whether it is now on. Comparing
    /// planes covers every kind of move, and its side effects on other pieces, with no special case.
    #[inline(always)]
    pub fn for_each_change(&self, earlier: &Planes, mut visit: impl FnMut(usize, bool)) {
        let now = self.0.as_flattened();
        let earlier = earlier.0.as_flattened();
        let mut differences = [0_u64; PLANES];
        let mut changed = 0_u32;
        for plane in 0..PLANES {
            differences[plane] = (now[plane] ^ earlier[plane]).0;
            changed |= u32::from(differences[plane] != 0) << plane;
        }
        // One loop, and not one for each plane: the processor mispredicts the end of each.
        while changed != 0 {
            let plane = changed.trailing_zeros() as usize % PLANES;
            let square = differences[plane].trailing_zeros() as usize % 64;
            differences[plane] &= differences[plane].wrapping_sub(1);
            changed ^= u32::from(differences[plane] == 0) << plane;
            visit(64 * plane + square, now[plane].0 >> square & 1 == 1);
        }
    }
}

#[inline(always)]
fn pieces(position: &Position, color: Color) -> Group {
    let own = |role: Role| position.pieces_of(color, role);
    let pawns = own(Role::Pawn);
    [
        pawns,
        own(Role::Knight),
        own(Role::Bishop),
        own(Role::Rook),
        own(Role::Queen),
        own(Role::King),
        pawns & pawns.beside(),
        pawns::passed(position, color),
    ]
}

/// Each side sees the board as if it were White with its king on the queen's wing, so that what is
/// learned about one position holds for its mirror images. Returns the bits of an input's number
/// that this flips.
#[inline(always)]
pub(super) fn perspective(position: &Position, color: Color) -> usize {
    const OTHER_SIDE: usize = 64 * PLANES_PER_GROUP + 0b111_000;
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
