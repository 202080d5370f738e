//! Static evaluation: how good a position looks, in hundredths of a pawn.
//!
//! At full strength the engine evaluates with a [`Network`]. The lower levels use the hand-written
//! evaluation, which [`explain()`] can also break down for a reader.
//!
//! The hand-written evaluation counts features, such as "a passed pawn on the sixth rank". Each feature has
//! one weight for the middlegame and one for the endgame, and the two sums are blended by how much material
//! is left. The counting code reports to a `Tally`, so the search, [`explain()`] and the tuner all run the
//! same code.

mod cache;
mod endgame;
mod evaluator;
mod explain;
pub(crate) mod network;
mod pawns;
mod pieces;
mod sacrifices;
mod score_cache;
mod terms;
#[cfg(feature = "tuning")]
pub mod tuning;
mod weights;

pub use evaluator::Evaluation;
pub use explain::{Explanation, TopicScore, explain};
pub use network::Network;
pub use terms::Topic;

pub use crate::nnue::NetworkError;

pub(crate) use evaluator::Evaluator;

use crate::board::{Color, Position, Role};
use terms::{Pair, Term};

/// The phase with all the starting pieces on the board; it falls to 0 in a pawn ending.
const FULL_PHASE: i32 = 24;
/// The largest evaluation. It keeps even fifteen queens well below the mate scores.
const MAX_EVAL: i32 = 20_000;

/// Receives the features of a position.
trait Tally {
    /// Records that `color` has `count` instances of the feature whose weight is at `index` in `term`.
    fn add(&mut self, color: Color, term: Term, index: usize, count: usize);
}

/// Counts every feature, with no cache.
fn count_all(position: &Position, tally: &mut impl Tally) {
    let passed = pawns::count(position, tally);
    pieces::count_material(position, tally);
    pieces::count_activity(position, passed, tally);
}

/// The game phase, from [`FULL_PHASE`] in the opening down to 0 in a pawn ending.
#[inline(always)]
fn phase(position: &Position) -> i32 {
    let minors = position.all(Role::Knight) | position.all(Role::Bishop);
    let phase = minors.len() + 2 * position.all(Role::Rook).len() + 4 * position.all(Role::Queen).len();
    // Sacrifices and promotions can add to the starting pieces.
    (phase as i32).min(FULL_PHASE)
}

/// Interpolates between the middlegame and endgame values by the game phase.
fn taper(pair: Pair, phase: i32) -> i32 {
    (pair.middlegame() * phase + pair.endgame() * (FULL_PHASE - phase)) / FULL_PHASE
}

/// Turns the middlegame and endgame sums into White's final score.
#[inline(always)]
fn blend(position: &Position, sum: Pair) -> i32 {
    endgame::adjust(position, taper(endgame::discount(position, sum), phase(position)))
        .clamp(-MAX_EVAL, MAX_EVAL)
}
