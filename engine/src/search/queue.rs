//! A priority queue of the moves that are waiting to be searched.
//!
//! Finding the best move each time is faster than sorting, since most nodes use only the first few.

use arrayvec::ArrayVec;

use crate::board::Move;
use crate::movegen::{MAX_MOVES, Sink};

/// Keys are compared this many at a time, which compiles to vector instructions with no remainder loop.
const LANES: usize = 8;
/// A key holds a move's priority in its high bits, and the move's index in this many low bits.
const INDEX_BITS: u32 = MAX_MOVES.next_power_of_two().ilog2();
/// The key of a move that has been popped, and of unused lanes.
const TAKEN: i32 = i32::MIN;

pub(super) struct MoveQueue {
    moves: ArrayVec<Move, MAX_MOVES>,
    keys: ArrayVec<[i32; LANES], { MAX_MOVES.div_ceil(LANES) }>,
}

impl Sink for MoveQueue {
    #[inline(always)]
    fn push(&mut self, mv: Move) {
        self.moves.push(mv);
    }
}

impl MoveQueue {
    #[inline(always)]
    pub fn new() -> MoveQueue {
        MoveQueue { moves: ArrayVec::new(), keys: ArrayVec::new() }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.moves.clear();
        self.keys.clear();
    }

    /// Gives each pushed move its priority. Priorities must lie within four million of zero.
    #[inline(always)]
    pub fn rank(&mut self, priority: impl Fn(Move) -> i32) {
        for _ in 0..self.moves.len().div_ceil(LANES) {
            self.keys.push([TAKEN; LANES]);
        }
        for (index, (key, &mv)) in self.keys.as_flattened_mut().iter_mut().zip(&self.moves).enumerate() {
            *key = priority(mv) << INDEX_BITS | index as i32;
        }
    }

    /// Drops the ranked moves that are not wanted.
    #[inline(always)]
    pub fn retain(&mut self, is_wanted: impl Fn(Move) -> bool) {
        for (key, &mv) in self.keys.as_flattened_mut().iter_mut().zip(&self.moves) {
            *key = if is_wanted(mv) { *key } else { TAKEN };
        }
    }

    #[inline(always)]
    pub fn pop_best(&mut self) -> Option<Move> {
        // This is a loop because a `fold` would not be inlined, and so would run without the newer
        // instructions.
        let mut lanes = [TAKEN; LANES];
        for keys in &self.keys {
            lanes = std::array::from_fn(|lane| lanes[lane].max(keys[lane]));
        }
        let best = lanes.into_iter().fold(TAKEN, i32::max);
        let index = (best != TAKEN).then_some(best as usize % (1 << INDEX_BITS))?;
        self.keys.as_flattened_mut()[index] = TAKEN;
        Some(self.moves[index])
    }
}
