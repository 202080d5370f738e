//! Perft: counting move sequences, to compare the generator with published figures.

use crate::board::Position;
use crate::cpu;

impl Position {
    /// The number of legal move sequences that are `depth` plies long.
    ///
    /// ```
    /// use engine::{Position, Variant};
    ///
    /// assert_eq!(Position::start(Variant::Chess).perft(2), 400);
    /// assert_eq!(Position::start(Variant::Sacrifice).perft(2), 2296);
    /// ```
    pub fn perft(&self, depth: u32) -> u64 {
        match depth {
            0 => 1,
            1 => self.count_legal_moves() as u64,
            2 => cpu::dispatch(
                #[inline(always)]
                || {
                    let mut leaves = 0;
                    for &mv in self.legal_moves().iter() {
                        let mut next = self.clone();
                        self.make_in(&mut next, mv);
                        leaves += next.count_legal_moves() as u64;
                    }
                    leaves
                },
            ),
            _ => self.legal_moves().iter().map(|&mv| self.after(mv).perft(depth - 1)).sum(),
        }
    }
}
