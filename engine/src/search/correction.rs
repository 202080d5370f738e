//! Correction history: where the search keeps disagreeing with the evaluation about positions with
//! the same pawns, the same officers or the same last two moves, the evaluation is shifted towards the search.

use super::history::{EarlierMoves, nudge};
use crate::board::{Color, Position};
use crate::cpu;

const SLOTS: usize = 1 << 13;
const TABLES: usize = 3;
/// How many units of the tables make a centipawn. At most, each table shifts the score by 64.
const GRAIN: i32 = 256;
const MAX_STEP: i32 = 4_096;

pub(super) struct CorrectionHistory(Box<[[i16; SLOTS]; 2 * TABLES]>);

impl CorrectionHistory {
    pub fn new() -> CorrectionHistory {
        CorrectionHistory(vec![[0; SLOTS]; 2 * TABLES].try_into().expect("the length fits"))
    }

    pub fn clear(&mut self) {
        self.0.as_flattened_mut().fill(0);
    }

    /// The table and slot for the pawns and kings, and for everything else.
    #[inline(always)]
    fn slots_by_key(turn: Color, key: u64, pawn_king_key: u64) -> [(usize, usize); 2] {
        let side = turn.index();
        [(side, pawn_king_key as usize % SLOTS), (2 + side, (key ^ pawn_king_key) as usize % SLOTS)]
    }

    #[inline(always)]
    fn slots(position: &Position, [last, own]: EarlierMoves) -> [(usize, usize); TABLES] {
        /// Odd, and so spreads one move's replies over the table.
        const SPREAD: usize = 1_237;
        let [pawns, officers] =
            CorrectionHistory::slots_by_key(position.turn(), position.key(), position.pawn_king_key());
        [pawns, officers, (4 + position.turn().index(), (own.index() * SPREAD + last.index()) % SLOTS)]
    }

    #[inline(always)]
    pub fn prefetch(&self, turn: Color, key: u64, pawn_king_key: u64) {
        for (table, slot) in CorrectionHistory::slots_by_key(turn, key, pawn_king_key) {
            cpu::prefetch::<false>(&self.0[table][slot]);
        }
    }

    #[inline(always)]
    pub fn shift(&self, position: &Position, earlier: EarlierMoves) -> i32 {
        let slots = CorrectionHistory::slots(position, earlier);
        slots.iter().map(|&(table, slot)| i32::from(self.0[table][slot])).sum::<i32>() / GRAIN
    }

    /// Learns that a search of this depth scored the position `error` above its corrected evaluation.
    pub fn learn(&mut self, position: &Position, earlier: EarlierMoves, depth: i32, error: i32) {
        for (table, slot) in CorrectionHistory::slots(position, earlier) {
            nudge(&mut self.0[table][slot], (3 * error * depth).clamp(-MAX_STEP, MAX_STEP));
        }
    }
}
