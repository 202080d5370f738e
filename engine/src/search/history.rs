//! The history heuristics: a move that caused a cutoff in one position is likely to be good in similar ones.
//!
//! The tables hold a score for each move, which rises when the move is best and falls when it is tried in
//! vain. The scores order the moves, and decide how far late moves are reduced or pruned.

use super::threats::Threats;
use crate::board::{Move, Position, Role, Square};
use crate::cpu;

/// The largest magnitude of a history score.
const LIMIT: i32 = 16_384;

/// A move reduced to its piece and destination, as an index into the history tables. Sacrifices for a rook
/// and for a bishop count as two extra roles.
#[derive(Clone, Copy, Default)]
pub(super) struct PieceTo(u16);

impl PieceTo {
    const COUNT: usize = 2 * 8 * 64;
    /// No move, or a null move. The index is free because no pawn ever arrives on its own back rank.
    pub const NONE: PieceTo = PieceTo(0);

    #[inline(always)]
    pub fn of(position: &Position, mv: Move) -> PieceTo {
        let role_index = if mv.is_sacrifice() {
            Role::ALL.len() + usize::from(mv.new_role() == Some(Role::Bishop))
        } else {
            position.mover(mv).index()
        };
        PieceTo(((position.turn().index() * 8 + role_index) * 64 + mv.to().index()) as u16)
    }

    pub fn is_none(self) -> bool {
        self.0 == PieceTo::NONE.0
    }

    pub fn is_onto(self, square: Square) -> bool {
        usize::from(self.0) % 64 == square.index()
    }

    pub fn index(self) -> usize {
        usize::from(self.0) % PieceTo::COUNT
    }
}

/// The two moves that led to a node: the opponent's last move, then our own move before it.
pub(super) type EarlierMoves = [PieceTo; 2];

/// What a quiet move's history score depends on, besides the move itself.
#[derive(Clone, Copy)]
pub(super) struct HistoryContext {
    pub earlier: EarlierMoves,
    pub threats: Threats,
    /// The position's row in the pawn history.
    pawn_row: usize,
}

impl HistoryContext {
    #[inline(always)]
    pub fn new(position: &Position, earlier: EarlierMoves, threats: Threats) -> HistoryContext {
        HistoryContext { earlier, threats, pawn_row: position.all(Role::Pawn).slot::<PAWN_ROWS>() }
    }

    /// The row is always in range. The remainder shows the compiler that, which saves a bounds check.
    #[inline(always)]
    fn pawn_row(&self) -> usize {
        self.pawn_row % PAWN_ROWS
    }
}

/// A move's indices in the history tables. Keeping them lets a child node update the move's history without
/// the parent's position.
#[derive(Clone, Copy, Default)]
pub(super) struct HistorySlot {
    pub piece_to: PieceTo,
    /// The index in the table of quiet moves, or `None` for a capture or promotion.
    quiet: Option<u16>,
}

impl HistorySlot {
    #[inline(always)]
    pub fn of(position: &Position, mv: Move, threats: &Threats) -> HistorySlot {
        let quiet = (!position.is_tactical(mv)).then(|| quiet_index(position, mv, threats) as u16);
        HistorySlot { piece_to: PieceTo::of(position, mv), quiet }
    }

    pub fn is_quiet(self) -> bool {
        self.quiet.is_some()
    }
}

type HistoryTable<const ROWS: usize> = Box<[[i16; PieceTo::COUNT]; ROWS]>;

fn table<const ROWS: usize>() -> HistoryTable<ROWS> {
    vec![[0; PieceTo::COUNT]; ROWS].try_into().expect("the length is ROWS")
}

pub(super) struct History {
    /// Butterfly history: quiet moves, indexed by side, origin, destination, and whether those squares are
    /// attacked.
    quiet: Box<[i16; QUIET_ENTRIES]>,
    /// Continuation history: quiet moves, indexed by one of the two moves that came just before.
    continuation: HistoryTable<{ PieceTo::COUNT }>,
    /// Pawn history: quiet moves, indexed by a hash of the pawn structure.
    by_pawns: HistoryTable<PAWN_ROWS>,
    /// Capture history: captures and promotions, indexed by the role captured.
    tactical: HistoryTable<6>,
}

impl History {
    pub fn new() -> History {
        History {
            quiet: Box::new([0; QUIET_ENTRIES]),
            continuation: table(),
            by_pawns: table(),
            tactical: table(),
        }
    }

    pub fn clear(&mut self) {
        self.quiet.fill(0);
        self.continuation.as_flattened_mut().fill(0);
        self.by_pawns.as_flattened_mut().fill(0);
        self.tactical.as_flattened_mut().fill(0);
    }

    /// Shrinks the quiet scores between searches, so that lessons from the last position do not outweigh new
    /// ones.
    pub fn decay(&mut self) {
        cpu::dispatch(
            #[inline(always)]
            || {
                for score in self.quiet.iter_mut() {
                    *score -= *score / 3;
                }
            },
        );
    }

    #[inline(always)]
    pub fn quiet_score(&self, position: &Position, mv: Move, context: &HistoryContext) -> i32 {
        let piece_to = PieceTo::of(position, mv).index();
        let after = |ago: usize| i32::from(self.continuation[context.earlier[ago].index()][piece_to]);
        let butterfly = i32::from(self.quiet[quiet_index(position, mv, &context.threats)]);
        let with_these_pawns = i32::from(self.by_pawns[context.pawn_row()][piece_to]);
        (butterfly + with_these_pawns) / 2 + after(0) + after(1)
    }

    #[inline(always)]
    pub fn tactical_score(&self, position: &Position, mv: Move) -> i32 {
        self.tactical[victim_row(position, mv)][PieceTo::of(position, mv).index()].into()
    }

    /// Rewards a node's best move, and penalises the moves that were searched and failed to beat alpha.
    pub fn learn(
        &mut self,
        position: &Position,
        context: &HistoryContext,
        depth: i32,
        best: Move,
        failed_moves: &[Move],
    ) {
        // When a capture is best, the quiet moves may still be good ones, so they get no penalty.
        let is_comparable = |mv: Move| position.is_tactical(mv) || !position.is_tactical(best);
        // Several moves fail for each one that succeeds, so the penalty is smaller than the bonus.
        let penalty = bonus(depth) * 3 / 5;
        self.record(position, context, best, bonus(depth));
        for (earlier, &mv) in (0..).zip(failed_moves.iter().filter(|&&mv| is_comparable(mv))) {
            // A late move was already thought poor and had a reduced search, so its failure teaches less.
            self.record(position, context, mv, -penalty * 12 / (11 + earlier));
        }
    }

    #[inline(always)]
    fn record(&mut self, position: &Position, context: &HistoryContext, mv: Move, bonus: i32) {
        let slot = HistorySlot::of(position, mv, &context.threats);
        if slot.is_quiet() {
            self.record_quiet(slot, bonus);
            self.record_continuation(slot, context.earlier, bonus);
            apply_bonus(&mut self.by_pawns[context.pawn_row()][slot.piece_to.index()], bonus);
        } else {
            apply_bonus(&mut self.tactical[victim_row(position, mv)][slot.piece_to.index()], bonus);
        }
    }

    #[inline(always)]
    pub fn record_quiet(&mut self, slot: HistorySlot, bonus: i32) {
        if let Some(index) = slot.quiet {
            apply_bonus(&mut self.quiet[usize::from(index) % QUIET_ENTRIES], bonus);
        }
    }

    #[inline(always)]
    pub fn record_continuation(&mut self, slot: HistorySlot, earlier: EarlierMoves, bonus: i32) {
        for earlier in earlier.into_iter().filter(|earlier| !earlier.is_none()) {
            apply_bonus(&mut self.continuation[earlier.index()][slot.piece_to.index()], bonus);
        }
    }
}

/// The history bonus for being the best move at this depth. Deeper results are more reliable.
pub(super) fn bonus(depth: i32) -> i32 {
    (330 * depth - 100).min(2_000)
}

const PAWN_ROWS: usize = 256;

const QUIET_ENTRIES: usize = 2 * 4 * 64 * 64;

/// A move's index in the table of quiet moves. The moves from one square are adjacent, so they share a cache
/// line or two.
///
/// The two sacrifices between the same squares need separate entries. The one for a bishop uses the entry
/// that leads from its destination to itself, which no real move needs.
#[inline(always)]
fn quiet_index(position: &Position, mv: Move, threats: &Threats) -> usize {
    let from = if mv.new_role() == Some(Role::Bishop) { mv.to() } else { mv.from() };
    ((position.turn().index() * 4 + threats.exposure(mv)) * 64 + from.index()) * 64 + mv.to().index()
}

/// A move's row in the capture history. No king is ever captured, so promotions without a capture use the
/// king's row.
#[inline(always)]
fn victim_row(position: &Position, mv: Move) -> usize {
    position.captured_by(mv).unwrap_or(Role::King).index()
}

/// Adds a bonus or penalty to a history score, with "gravity": the nearer the score is to the limit, the less
/// it moves that way. This keeps scores in range, and lets new results outweigh old ones.
pub(super) fn apply_bonus(score: &mut i16, bonus: i32) {
    *score += (bonus - i32::from(*score) * bonus.abs() / LIMIT) as i16;
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Variant;

    #[test]
    fn each_sacrifice_has_a_history_of_its_own() {
        let position = Position::start(Variant::Sacrifice);
        let [rook, bishop, step] = ["exd2=R", "exd2=B", "e3"].map(|text| position.parse_move(text).unwrap());
        let context = HistoryContext::new(&position, [PieceTo::of(&position, step); 2], Threats::default());
        for (best, other) in [(rook, bishop), (bishop, rook)] {
            let mut history = History::new();
            history.learn(&position, &context, 5, best, &[]);
            assert!(history.quiet_score(&position, best, &context) > 0);
            assert_eq!(history.quiet_score(&position, other, &context), 0);
        }
    }
}
