//! Moves waiting to be searched, handed out best first.
//!
//! Selecting one at a time beats sorting, since most nodes use only the first few.

use arrayvec::ArrayVec;

use crate::board::Move;
use crate::movegen::{MAX_MOVES, Sink};

/// Keys are compared this many at a time, which compiles to vector instructions with no remainder loop.
const LANES: usize = 8;
/// A key is a priority, and below it the move's place in the list.
const PLACE_BITS: u32 = MAX_MOVES.next_power_of_two().ilog2();
const TAKEN: i32 = i32::MIN;

pub(super) struct Queue {
    moves: ArrayVec<Move, MAX_MOVES>,
    keys: ArrayVec<[i32; LANES], { MAX_MOVES.div_ceil(LANES) }>,
}

impl Sink for Queue {
    #[inline(always)]
    fn push(&mut self, mv: Move) {
        self.moves.push(mv);
    }
}

impl Queue {
    #[inline(always)]
    pub fn new() -> Queue {
        Queue { moves: ArrayVec::new(), keys: ArrayVec::new() }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.moves.clear();
        self.keys.clear();
    }

    /// Ranks the moves that were pushed. Priorities must lie within four million of zero.
    #[inline(always)]
    pub fn rank(&mut self, priority: impl Fn(Move) -> i32) {
        for _ in 0..self.moves.len().div_ceil(LANES) {
            self.keys.push([TAKEN; LANES]);
        }
        for (place, (key, &mv)) in self.keys.as_flattened_mut().iter_mut().zip(&self.moves).enumerate() {
            *key = priority(mv) << PLACE_BITS | place as i32;
        }
    }

    #[inline(always)]
    pub fn pop_best(&mut self) -> Option<Move> {
        // A `fold` here is not inlined, and so would run without AVX2.
        let mut lanes = [TAKEN; LANES];
        for keys in &self.keys {
            lanes = std::array::from_fn(|lane| lanes[lane].max(keys[lane]));
        }
        let best = lanes.into_iter().fold(TAKEN, i32::max);
        let place = (best != TAKEN).then_some(best as usize % (1 << PLACE_BITS))?;
        self.keys.as_flattened_mut()[place] = TAKEN;
        Some(self.moves[place])
    }
}
