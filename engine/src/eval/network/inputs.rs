//! The network's inputs: what it is told about a position.
//!
//! The inputs come in planes, and a plane is a set of squares. Each side has eight planes for its pieces:
//! the six roles, its pawns that have a neighbour, and its passed pawns. It has eight more for
//! [`tactics`]. The first six imply all the others, but a network with one hidden layer would need far
//! more games to work them out.

use super::tactics::{self, Group, PLANES_PER_GROUP};
use crate::board::{Bitboard, Color, Position, Role};
use crate::eval::pawns;

/// White's pieces, Black's pieces, White's tactics and Black's tactics.
const GROUPS: usize = 4;
const PLANES: usize = GROUPS * PLANES_PER_GROUP;

/// The number of inputs. An input is numbered 64 × plane + square.
pub const INPUTS: usize = 64 * PLANES;
/// The number of stages of a game. The count of pieces decides the stage, and each has its own output
/// weights.
pub const STAGES: usize = 4;
/// The planes of pawns that have a neighbour: the viewer's own, and the opponent's.
#[cfg(feature = "tuning")]
pub const PAWN_PAIR_PLANES: [usize; 2] = [6, PLANES_PER_GROUP + 6];
/// The most inputs that can be on at once. Each of 32 pieces is in at most 5 planes of its own side, and each
/// king has at most 8 blockers, 35 squares of check and 27 of check by a queen.
pub(super) const MAX_ACTIVE: usize = 32 * 5 + 2 * (8 + 35 + 27);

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
        // A single loop serves all the planes, because the processor mispredicts the end of every loop.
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

/// Returns the bits to flip in an input's number to get that input as `color` sees it.
///
/// Each side sees the board as if it were White with its king on the queen's wing, so that what is
/// learned about one position holds for its mirror images.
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
