//! The hand-written terms in play, where the same positions and pawn structures come round again and again.

use super::terms::{Pair, Term, Weights};
use super::{Tally, blend, pawns, pieces, weights};
use crate::board::{Bitboard, Color, Position};
use crate::cpu;

// Both caches are small enough to stay near the processor.
const PAWN_SLOTS: usize = 1 << 12;
const SCORE_SLOTS: usize = 1 << 15;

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

/// The terms that depend on pawns and kings alone.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
struct PawnEntry {
    key: u64,
    total: Pair,
    passed: Bitboard,
}

#[derive(Clone, Copy, Debug, Default)]
struct ScoreEntry {
    /// The top bits of the key; the slot comes from the bottom ones.
    check: u16,
    score: i16,
}

pub(super) struct CachedTerms {
    pawns: Box<[PawnEntry; PAWN_SLOTS]>,
    scores: Box<[ScoreEntry; SCORE_SLOTS]>,
}

impl CachedTerms {
    pub fn new() -> CachedTerms {
        CachedTerms {
            pawns: vec![PawnEntry::default(); PAWN_SLOTS].try_into().expect("the length fits"),
            scores: vec![ScoreEntry::default(); SCORE_SLOTS].try_into().expect("the length fits"),
        }
    }

    /// Two positions may share a check, so repeatable searches start clear.
    pub fn clear(&mut self) {
        self.scores.fill(ScoreEntry::default());
    }

    /// Starts loading the slots for a position.
    #[inline(always)]
    pub fn prefetch(&self, key: u64, pawn_king_key: u64) {
        cpu::prefetch::<false>(&self.pawns[pawn_king_key as usize % PAWN_SLOTS]);
        cpu::prefetch::<false>(&self.scores[key as usize % SCORE_SLOTS]);
    }

    /// The score for the side to move.
    #[inline(always)]
    pub fn evaluate(&mut self, position: &Position) -> i32 {
        let known = self.scores[position.key() as usize % SCORE_SLOTS];
        if known.check == check(position) { known.score.into() } else { self.work_out(position) }
    }

    fn work_out(&mut self, position: &Position) -> i32 {
        cpu::dispatch(
            #[inline(always)]
            || {
                let key = position.pawn_king_key();
                let weights = weights::of(position.variant());
                let entry = &mut self.pawns[key as usize % PAWN_SLOTS];
                if entry.key != key {
                    *entry = PawnEntry::of(position, weights);
                }
                let mut sum = Sum { weights, total: entry.total };
                let sign = position.turn().sign();
                pieces::count_material(position, &mut sum);
                pieces::count_activity(position, entry.passed, &mut sum);
                let score = sign * blend(position, sum.total);
                self.scores[position.key() as usize % SCORE_SLOTS] =
                    ScoreEntry { check: check(position), score: score as i16 };
                score
            },
        )
    }
}

/// Never zero, so that an empty slot matches no position.
#[inline(always)]
fn check(position: &Position) -> u16 {
    ((position.key() >> 48) as u16).max(1)
}

impl PawnEntry {
    #[cold]
    fn of(position: &Position, weights: &'static Weights) -> PawnEntry {
        cpu::dispatch(
            #[inline(always)]
            || {
                let mut sum = Sum { weights, total: Pair::default() };
                let passed = pawns::count(position, &mut sum);
                PawnEntry { key: position.pawn_king_key(), total: sum.total, passed }
            },
        )
    }
}
