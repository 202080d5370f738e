//! Correction history: learning the static evaluation's errors during the search.
//!
//! The evaluation tends to be wrong by a similar amount in similar positions. Three tables record how far
//! search results have differed from it. They are indexed by the pawns and kings, by all the other pieces,
//! and by the last two moves. The sum of a position's three entries is added to its evaluation.

use super::history::{EarlierMoves, apply_bonus};
use crate::board::{Color, Position};
use crate::cpu;

const SLOTS: usize = 1 << 13;
/// The number of tables for each side to move.
const TABLES: usize = 3;
/// Entries are in fractions of a centipawn, so one table can change a score by at most 64 centipawns.
const UNITS_PER_CENTIPAWN: i32 = 256;
/// The largest bonus that one search result can give an entry.
const MAX_BONUS: i32 = 4_096;

pub(super) struct CorrectionHistory(Box<[[i16; SLOTS]; 2 * TABLES]>);

impl CorrectionHistory {
    pub fn new() -> CorrectionHistory {
        CorrectionHistory(vec![[0; SLOTS]; 2 * TABLES].try_into().expect("the length fits"))
    }

    pub fn clear(&mut self) {
        self.0.as_flattened_mut().fill(0);
    }

    /// The table and slot of the two entries that are indexed by key: one for the pawns and kings, and one
    /// for the rest of the position.
    #[inline(always)]
    fn slots_by_key(turn: Color, key: u64, pawn_king_key: u64) -> [(usize, usize); 2] {
        let side = turn.index();
        [(side, pawn_king_key as usize % SLOTS), (2 + side, (key ^ pawn_king_key) as usize % SLOTS)]
    }

    #[inline(always)]
    fn slots(position: &Position, [last, own]: EarlierMoves) -> [(usize, usize); TABLES] {
        /// An odd multiplier, which spreads the pairs of moves over the table.
        const SPREAD: usize = 1_237;
        let [pawns, non_pawns] =
            CorrectionHistory::slots_by_key(position.turn(), position.key(), position.pawn_king_key());
        [pawns, non_pawns, (4 + position.turn().index(), (own.index() * SPREAD + last.index()) % SLOTS)]
    }

    #[inline(always)]
    pub fn prefetch(&self, turn: Color, key: u64, pawn_king_key: u64) {
        for (table, slot) in CorrectionHistory::slots_by_key(turn, key, pawn_king_key) {
            cpu::prefetch::<false>(&self.0[table][slot]);
        }
    }

    /// The centipawns to add to the position's static evaluation.
    #[inline(always)]
    pub fn adjustment(&self, position: &Position, earlier: EarlierMoves) -> i32 {
        let slots = CorrectionHistory::slots(position, earlier);
        slots.iter().map(|&(table, slot)| i32::from(self.0[table][slot])).sum::<i32>() / UNITS_PER_CENTIPAWN
    }

    /// Records that a search to `depth` scored the position `error` centipawns above its corrected
    /// evaluation.
    pub fn learn(&mut self, position: &Position, earlier: EarlierMoves, depth: i32, error: i32) {
        for (table, slot) in CorrectionHistory::slots(position, earlier) {
            apply_bonus(&mut self.0[table][slot], (3 * error * depth).clamp(-MAX_BONUS, MAX_BONUS));
        }
    }
}
