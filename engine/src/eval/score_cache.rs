//! The network's recent scores. A search evaluates many positions again at each new depth.

use crate::cpu;

/// The cache takes a megabyte.
const SLOTS: usize = 1 << 17;
const SCORE_BITS: u64 = 0xffff;

/// Each slot holds a position's key, with the score in place of its lowest bits. Those bits choose the slot,
/// so two positions are mistaken for each other hardly more often than their keys are equal.
pub(super) struct ScoreCache(Box<[u64; SLOTS]>);

impl ScoreCache {
    pub fn new() -> ScoreCache {
        ScoreCache(vec![0; SLOTS].try_into().expect("the length fits"))
    }

    pub fn clear(&mut self) {
        self.0.fill(0);
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        cpu::prefetch::<false>(&self.0[key as usize % SLOTS]);
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<i32> {
        let slot = self.0[key as usize % SLOTS];
        (slot ^ key <= SCORE_BITS).then_some(i32::from(slot as i16))
    }

    /// Stores a score, which must fit in 16 bits.
    #[inline(always)]
    pub fn insert(&mut self, key: u64, score: i32) {
        self.0[key as usize % SLOTS] = key & !SCORE_BITS | u64::from(score as u16);
    }
}
