//! The hand-written evaluation as the search uses it, with caches for whole positions and for pawn
//! structures.

use super::terms::{Pair, Term, Weights};
use super::{Tally, blend, pawns, pieces, weights};
use crate::board::{Bitboard, Color, Position};
use crate::cpu;

// Both caches are small enough to stay in the processor's cache.
const PAWN_SLOTS: usize = 1 << 12;
const SCORE_SLOTS: usize = 1 << 15;

/// The tally that the search uses: White's weighted features minus Black's.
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

/// The cached sum of the terms that depend only on pawns and kings, and both sides' passed pawns.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
struct PawnEntry {
    key: u64,
    total: Pair,
    passed: Bitboard,
}

#[derive(Clone, Copy, Debug, Default)]
struct ScoreEntry {
    /// The key's top bits, which tell apart the positions that share a slot.
    tag: u16,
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

    /// Forgets the cached scores. Two positions can share a slot and a tag, so a search is only repeatable
    /// from an empty cache.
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
        if known.tag == tag(position) { known.score.into() } else { self.compute(position) }
    }

    fn compute(&mut self, position: &Position) -> i32 {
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
                    ScoreEntry { tag: tag(position), score: score as i16 };
                score
            },
        )
    }
}

/// The tag that identifies a position in its slot. It is never zero, so an empty slot matches no position.
#[inline(always)]
fn tag(position: &Position) -> u16 {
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
