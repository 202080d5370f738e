//! The network's inputs: what it is told about a position.
//!
//! The inputs come in planes, and a plane is a set of squares. Each side has eight planes for its pieces:
//! the six roles, its pawns that have a neighbour, and its passed pawns. It has eight more for
//! [`tactics`]. The first six imply all the others, but a network with one hidden layer would need far
//! more games to work them out.

use super::tactics::{self, Group, PLANES_PER_GROUP};
use crate::board::{AttackMap, Color, Position, Role};
use crate::eval::pawns;
use crate::nnue::{Features, STAGES};

/// White's pieces, Black's pieces, White's tactics and Black's tactics.
const GROUPS: usize = 4;
pub(super) const PLANES: usize = GROUPS * PLANES_PER_GROUP;

/// The number of inputs. An input is numbered 64 × plane + square.
#[cfg(any(test, feature = "tuning"))]
pub const INPUTS: usize = 64 * PLANES;
/// The planes of pawns that have a neighbour: the viewer's own, and the opponent's.
#[cfg(feature = "tuning")]
pub const PAWN_PAIR_PLANES: [usize; 2] = [6, PLANES_PER_GROUP + 6];

/// Describes a position to the network. `attacks` holds what White attacks, and what Black does.
#[inline(always)]
pub(super) fn features(position: &Position, attacks: &[AttackMap; 2]) -> Features<PLANES> {
    let white = pieces(position, Color::White);
    let black = pieces(position, Color::Black);
    let [.., white_passed] = white;
    let [.., black_passed] = black;
    let [white_tactics, black_tactics] = tactics::planes(position, attacks, white_passed | black_passed);
    let groups: [Group; GROUPS] = [white, black, white_tactics, black_tactics];
    let mut inputs = [0; PLANES];
    for (word, plane) in inputs.iter_mut().zip(groups.as_flattened()) {
        *word = plane.0;
    }
    Features {
        inputs,
        views: [view(position, Color::White), view(position, Color::Black)],
        mover: position.turn().index(),
        stage: stage(position),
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
fn view(position: &Position, color: Color) -> usize {
    const OTHER_SIDE: usize = 64 * PLANES_PER_GROUP + 0b111_000;
    const OTHER_WING: usize = 0b000_111;
    color.index() * OTHER_SIDE + wing(position, color) * OTHER_WING
}

/// Returns 0 if a side's king is on the queen's wing, and 1 if it is on the king's wing.
#[inline(always)]
pub(super) fn wing(position: &Position, color: Color) -> usize {
    usize::from(position.king(color).file() >= 4)
}

/// Returns the stage of the game, which the number of pieces decides.
#[inline(always)]
fn stage(position: &Position) -> usize {
    ((position.occupied().len() - 1) * STAGES / 32).min(STAGES - 1)
}
