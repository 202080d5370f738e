//! Static evaluation: how good a position looks, in hundredths of a pawn.
//!
//! The evaluation counts features, such as "a passed pawn on the sixth rank". Each has a weight for
//! the middlegame and one for the endgame, and the two sums are blended by how much material is
//! left. The counting code reports to a `Tally`, so play and [`explain`] run the same code.

mod endgame;
mod explain;
mod pawns;
mod pieces;
mod sacrifices;
mod terms;
#[cfg(feature = "tuning")]
pub mod tuning;
mod weights;

pub use explain::{Explanation, TopicScore, explain};
pub use terms::Topic;

use crate::board::{Bitboard, Color, Position, Role};
use crate::cpu;
use terms::{Pair, Term, Weights};

/// The phase with all the starting pieces on the board; it falls to 0 in a pawn ending.
const FULL_PHASE: i32 = 24;
/// Keeps even fifteen queens well below the mate scores.
const MAX_EVAL: i32 = 20_000;
const PAWN_CACHE_SIZE: usize = 1 << 12;

/// Receives the features of a position.
trait Tally {
    /// `color` has `count` of the feature at `index` in `term`.
    fn add(&mut self, color: Color, term: Term, index: usize, count: usize);
}

/// The tally used in play: White's weighted features minus Black's.
struct Sum {
    weights: &'static Weights,
    total: Pair,
}

impl Tally for Sum {
    #[inline(always)]
    fn add(&mut self, color: Color, term: Term, index: usize, count: usize) {
        self.total += self.weights.of(term)[index] * (color.sign() * count as i32);
    }
}

#[derive(Clone, Copy, Default)]
struct PawnEntry {
    key: u64,
    total: Pair,
    passed: Bitboard,
}

/// Evaluates positions, remembering the terms that depend on pawns and kings alone.
pub(crate) struct Evaluator {
    pawn_cache: Box<[PawnEntry]>,
}

impl Evaluator {
    pub fn new() -> Evaluator {
        Evaluator { pawn_cache: vec![PawnEntry::default(); PAWN_CACHE_SIZE].into() }
    }

    /// The score for the side to move.
    pub fn evaluate(&mut self, position: &Position) -> i32 {
        cpu::dispatch(
            #[inline(always)]
            || {
                let key = position.pawn_king_key();
                let entry = &mut self.pawn_cache[key as usize % PAWN_CACHE_SIZE];
                let mut sum = Sum { weights: weights::of(position.variant()), total: Pair::default() };
                if entry.key != key {
                    let passed = pawns::count(position, &mut sum);
                    *entry = PawnEntry { key, total: sum.total, passed };
                }
                sum.total = entry.total;
                pieces::count(position, entry.passed, &mut sum);
                position.turn().sign() * blend(position, sum.total)
            },
        )
    }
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
    endgame::adjust(position, taper(sum, phase(position))).clamp(-MAX_EVAL, MAX_EVAL)
}
