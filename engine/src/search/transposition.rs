//! The transposition table: a hash table of search results, shared by all threads.
//!
//! The same position is often reached by different move orders, and again at each new depth. A stored score
//! can save searching it again, and a stored move is the best one to try first.

use std::collections::TryReserveError;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::node::Node;
use super::score;
use crate::{Move, Position, cpu};

/// How a stored score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    /// A move reached beta, so the true score is at least the stored one.
    Lower = 1,
    /// No move beat alpha, so the true score is at most the stored one.
    Upper = 2,
    Exact = 3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub best: Option<Move>,
    pub score: i32,
    pub depth: i32,
    pub bound: Bound,
    /// Whether the position has been on the principal variation.
    pub was_pv: bool,
}

impl Entry {
    /// Whether the node can return the stored score without a search. The caller checks the depth.
    ///
    /// A PV node cannot, because it needs a line as well as a score. Nor can a position that is close to a
    /// fifty-move draw: keys leave out the halfmove clock, so the score may come from a position with more
    /// moves to spare. Otherwise the score must be a bound on the right side of the window.
    ///
    /// A shallow node also distrusts a score that goes against the result expected of it. Searching it again
    /// is cheap, and a wrong cutoff would make its parent search again.
    pub fn allows_cutoff(&self, position: &Position, node: Node) -> bool {
        const LATE_COUNT: u32 = 90;
        const SHALLOW: std::ops::RangeInclusive<i32> = 1..=5;
        let is_expected = node.is_cut_node == (self.score >= node.beta);
        !node.is_pv()
            && (is_expected || !SHALLOW.contains(&node.depth))
            && position.halfmove_clock() < LATE_COUNT
            && self.bound != if self.score >= node.beta { Bound::Upper } else { Bound::Lower }
    }

    /// Returns the entry's score if that is known to be more accurate than `eval`, and otherwise `eval`.
    #[inline(always)]
    pub fn estimate(entry: Option<Entry>, eval: i32) -> i32 {
        let known = entry.filter(|entry| entry.contradicts(eval) && !score::is_mate(entry.score));
        known.map_or(eval, |entry| entry.score)
    }

    /// Whether the stored score and bound show that `eval` is too high or too low. The score is then the
    /// better estimate.
    pub fn contradicts(&self, eval: i32) -> bool {
        self.bound != if self.score > eval { Bound::Upper } else { Bound::Lower }
    }
}

/// An entry packed into one word, so that threads can share it without a lock. From the lowest bit up, it
/// holds 16 bits of the key, the move (16 bits), the score (16), the depth (8), the bound (2), `was_pv` (1)
/// and the age (5).
///
/// Only the key's low 16 bits are compared, and its high bits choose the bucket. So about one probe in 16,000
/// finds another position's entry. That costs a wrong score at worst, since the move is checked for legality
/// before it is played.
#[derive(Clone, Copy)]
struct Packed(u64);

const AGES: u8 = 32;

impl Packed {
    fn new(key: u64, entry: Entry, age: u8) -> Packed {
        Packed(
            u64::from(key as u16)
                | u64::from(entry.best.map_or(0, Move::bits)) << 16
                | u64::from(entry.score as u16) << 32
                | u64::from(entry.depth as u8) << 48
                | (entry.bound as u64) << 56
                | u64::from(entry.was_pv) << 58
                | u64::from(age) << 59,
        )
    }

    fn read(slot: &AtomicU64) -> Packed {
        Packed(slot.load(Relaxed))
    }

    fn is_for(self, key: u64) -> bool {
        self.0 as u16 == key as u16
    }

    fn best(self) -> Option<Move> {
        Move::from_bits((self.0 >> 16) as u16)
    }

    fn depth(self) -> i32 {
        i32::from((self.0 >> 48) as u8)
    }

    fn age(self) -> u8 {
        (self.0 >> 59) as u8
    }

    #[inline(always)]
    fn unpack(self) -> Option<Entry> {
        Some(Entry {
            best: self.best(),
            score: i32::from((self.0 >> 32) as i16),
            depth: self.depth(),
            bound: match self.0 >> 56 & 3 {
                0 => return None,
                1 => Bound::Lower,
                2 => Bound::Upper,
                _ => Bound::Exact,
            },
            was_pv: self.0 >> 58 & 1 == 1,
        })
    }
}

/// The slots that a position may use. They share a cache line.
#[derive(Default)]
#[repr(align(32))]
struct Bucket([AtomicU64; 4]);

pub(super) struct TranspositionTable {
    buckets: Vec<Bucket>,
    /// Counts searches, modulo `AGES`, so that entries from old searches are replaced first.
    age: u8,
}

impl TranspositionTable {
    pub fn new(megabytes: usize) -> Result<TranspositionTable, TryReserveError> {
        let len = (megabytes.saturating_mul(1 << 20) / size_of::<Bucket>()).max(1);
        let mut buckets = Vec::new();
        buckets.try_reserve_exact(len)?;
        cpu::prefer_huge_pages(buckets.spare_capacity_mut());
        buckets.resize_with(len, Bucket::default);
        Ok(TranspositionTable { buckets, age: 0 })
    }

    pub fn clear(&mut self) {
        self.buckets.fill_with(Bucket::default);
        self.age = 0;
    }

    pub fn begin_search(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &Bucket {
        // Scaling the key into the range takes a multiplication, which is faster than a remainder.
        &self.buckets[((u128::from(key) * self.buckets.len() as u128) >> 64) as usize]
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        cpu::prefetch::<true>(self.bucket(key));
    }

    #[inline(always)]
    pub fn probe(&self, key: u64) -> Option<Entry> {
        self.bucket(key).0.iter().map(Packed::read).find(|packed| packed.is_for(key))?.unpack()
    }

    /// Stores an entry over the position's existing one, unless that is from a much deeper search. A new
    /// position replaces the shallowest and oldest entry in its bucket.
    #[inline(always)]
    pub fn store(&self, key: u64, mut entry: Entry) {
        let slots = &self.bucket(key).0;
        let mut victim = &slots[0];
        let mut lowest_worth = i32::MAX;
        for slot in slots {
            let old = Packed::read(slot);
            if old.is_for(key) {
                let is_much_deeper = old.age() == self.age && old.depth() > entry.depth + 3;
                if is_much_deeper && entry.bound != Bound::Exact {
                    return;
                }
                entry.best = entry.best.or(old.best());
                victim = slot;
                break;
            }
            let worth = old.depth() - 4 * i32::from(self.age.wrapping_sub(old.age()) % AGES);
            if worth < lowest_worth {
                victim = slot;
                lowest_worth = worth;
            }
        }
        victim.store(Packed::new(key, entry, self.age).0, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Position, Variant};

    #[test]
    fn a_stored_entry_is_returned_unchanged_and_only_for_its_key() {
        let table = TranspositionTable::new(1).unwrap();
        let best = Position::start(Variant::Sacrifice).parse_move("e2d2b").ok();
        let entry = Entry { best, score: -29_990, depth: 100, bound: Bound::Upper, was_pv: true };
        table.store(7, entry);
        assert_eq!(table.probe(7), Some(entry));
        assert_eq!(table.probe(8), None);
        assert_eq!(table.probe(0), None);
    }
}
