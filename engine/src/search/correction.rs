//! Correction history: learning the static evaluation's errors during the search.
//!
//! The evaluation tends to be wrong by a similar amount in similar positions. Four tables record how far
//! search results have differed from it. They are indexed by the pawns and kings, by White's other pieces, by
//! Black's, and by the last two moves. The sum of a position's four entries is added to its evaluation.

use super::history::{EarlierMoves, apply_bonus};
use crate::board::{Bitboard, Color, Position, Role};
use crate::cpu;

const SLOTS: usize = 1 << 13;
/// The number of tables for each side to move.
const TABLES: usize = 4;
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

    /// The table and slot of each of a position's entries.
    #[inline(always)]
    fn slots(position: &Position, [last, own]: EarlierMoves) -> [(usize, usize); TABLES] {
        /// An odd multiplier, which spreads the pairs of moves over the table.
        const SPREAD: usize = 1_237;
        let side = position.turn().index();
        [
            pawn_entry(position.turn(), position.pawn_king_key()),
            (2 + side, pieces_slot(position, Color::White)),
            (4 + side, pieces_slot(position, Color::Black)),
            (6 + side, (own.index() * SPREAD + last.index()) % SLOTS),
        ]
    }

    #[inline(always)]
    pub fn prefetch(&self, turn: Color, pawn_king_key: u64) {
        let (table, slot) = pawn_entry(turn, pawn_king_key);
        cpu::prefetch::<false>(&self.0[table][slot]);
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

/// Returns the table and slot for the pawns and kings.
#[inline(always)]
fn pawn_entry(turn: Color, pawn_king_key: u64) -> (usize, usize) {
    (turn.index(), pawn_king_key as usize % SLOTS)
}

/// Hashes the placement of a side's pieces other than pawns.
#[inline(always)]
fn pieces_slot(position: &Position, color: Color) -> usize {
    let pieces = position.side(color) & !position.all(Role::Pawn);
    let diagonal = pieces & position.diagonal_sliders();
    let straight = pieces & position.straight_sliders();
    Bitboard(pieces.0 ^ diagonal.0.rotate_left(21) ^ straight.0.rotate_left(42)).slot::<SLOTS>()
}
