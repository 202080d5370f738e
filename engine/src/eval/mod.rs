//! Static evaluation: how good a position looks, in hundredths of a pawn.
//!
//! At full strength a [`Network`] judges. The hand-written evaluation serves the lower levels, and
//! says why. It counts features, such as "a passed pawn on the sixth rank". Each has a weight for
//! the middlegame and one for the endgame, and the two sums are blended by how much material is
//! left. The counting code reports to a `Tally`, so play and [`explain`] run the same code.

mod cache;
mod endgame;
mod evaluator;
mod explain;
pub(crate) mod network;
mod pawns;
mod pieces;
mod sacrifices;
mod terms;
#[cfg(feature = "tuning")]
pub mod tuning;
mod weights;

pub use evaluator::Evaluation;
pub use explain::{Explanation, TopicScore, explain};
pub use network::{Network, NetworkError};
pub use terms::Topic;

pub(crate) use evaluator::Evaluator;

use crate::board::{Color, Position, Role};
use terms::{Pair, Term};

/// The phase with all the starting pieces on the board; it falls to 0 in a pawn ending.
const FULL_PHASE: i32 = 24;
/// Keeps even fifteen queens well below the mate scores.
const MAX_EVAL: i32 = 20_000;

/// Receives the features of a position.
trait Tally {
    /// `color` has `count` of the feature at `index` in `term`.
    fn add(&mut self, color: Color, term: Term, index: usize, count: usize);
}

/// Counts every feature, with no cache.
fn count_all(position: &Position, tally: &mut impl Tally) {
    let passed = pawns::count(position, tally);
    pieces::count_material(position, tally);
    pieces::count_activity(position, passed, tally);
}

#[inline(always)]
fn phase(position: &Position) -> i32 {
    let minors = position.all(Role::Knight) | position.all(Role::Bishop);
    let phase = minors.len() + 2 * position.all(Role::Rook).len() + 4 * position.all(Role::Queen).len();
    // Sacrifices and promotions can add to the starting pieces.
    (phase as i32).min(FULL_PHASE)
}

fn taper(pair: Pair, phase: i32) -> i32 {
    (pair.middlegame() * phase + pair.endgame() * (FULL_PHASE - phase)) / FULL_PHASE
}

/// White's score, from the middlegame and endgame sums.
#[inline(always)]
fn blend(position: &Position, sum: Pair) -> i32 {
    endgame::adjust(position, taper(endgame::discount(position, sum), phase(position)))
        .clamp(-MAX_EVAL, MAX_EVAL)
}
