//! The history heuristics: a move that refuted one line is likely to refute its neighbours.

use super::threats::Threats;
use crate::board::{Move, Position, Role, Square};

/// Scores stay within this of zero.
const LIMIT: i32 = 16_384;

/// A move as history remembers it: who went where. The two sacrifices count as two more roles.
#[derive(Clone, Copy, Default)]
pub(super) struct PieceTo(u16);

impl PieceTo {
    const COUNT: usize = 2 * 8 * 64;
    /// Stands for no move. No pawn ever arrives on its own back rank.
    pub const NONE: PieceTo = PieceTo(0);

    #[inline(always)]
    pub fn of(position: &Position, mv: Move) -> PieceTo {
        let actor = if mv.is_sacrifice() {
            Role::ALL.len() + usize::from(mv.new_role() == Some(Role::Bishop))
        } else {
            position.mover(mv).index()
        };
        PieceTo(((position.turn().index() * 8 + actor) * 64 + mv.to().index()) as u16)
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

/// The moves that led to a node: the opponent's last, and our own before it.
pub(super) type EarlierMoves = [PieceTo; 2];

/// What the history of a quiet move depends on, besides the move.
#[derive(Clone, Copy)]
pub(super) struct Context {
    pub earlier: EarlierMoves,
    pub threats: Threats,
}

/// Where a move's history is kept. With this, it can be updated from another position.
#[derive(Clone, Copy, Default)]
pub(super) struct Slot {
    pub piece_to: PieceTo,
    /// Its place in the table of quiet moves; `None` for a capture or promotion.
    quiet: Option<u16>,
}

impl Slot {
    #[inline(always)]
    pub fn of(position: &Position, mv: Move, threats: &Threats) -> Slot {
        let quiet = (!position.is_tactical(mv)).then(|| quiet_place(position, mv, threats) as u16);
        Slot { piece_to: PieceTo::of(position, mv), quiet }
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
    /// Quiet moves, by side, exposure to attack, and route.
    quiet: Box<[i16; QUIET_PLACES]>,
    /// Continuation history: quiet moves, by a move that came just before.
    continuation: HistoryTable<{ PieceTo::COUNT }>,
    /// Captures and promotions, by the role captured.
    tactical: HistoryTable<6>,
}

impl History {
    pub fn new() -> History {
        History { quiet: Box::new([0; QUIET_PLACES]), continuation: table(), tactical: table() }
    }

    pub fn clear(&mut self) {
        self.quiet.fill(0);
        self.continuation.as_flattened_mut().fill(0);
        self.tactical.as_flattened_mut().fill(0);
    }

    /// Between searches: what was learned about another position should not outweigh the new one.
    pub fn fade(&mut self) {
        self.quiet.iter_mut().for_each(|score| *score -= *score / 3);
    }

    #[inline(always)]
    pub fn quiet_score(&self, position: &Position, mv: Move, context: &Context) -> i32 {
        let piece_to = PieceTo::of(position, mv).index();
        let after = |ago: usize| i32::from(self.continuation[context.earlier[ago].index()][piece_to]);
        i32::from(self.quiet[quiet_place(position, mv, &context.threats)]) / 2 + after(0) + after(1)
    }

    #[inline(always)]
    pub fn tactical_score(&self, position: &Position, mv: Move) -> i32 {
        self.tactical[victim_row(position, mv)][PieceTo::of(position, mv).index()].into()
    }

    /// Rewards a node's best move, and penalises those that were tried before it.
    pub fn learn(
        &mut self,
        position: &Position,
        context: &Context,
        depth: i32,
        best: Move,
        failures: &[Move],
    ) {
        // That a capture was better says little against the quiet moves.
        let is_comparable = |mv: Move| position.is_tactical(mv) || !position.is_tactical(best);
        // Several moves fail for each one that succeeds, so a failure counts for less.
        let penalty = bonus(depth) * 3 / 5;
        self.record(position, context, best, bonus(depth));
        for &mv in failures.iter().filter(|&&mv| is_comparable(mv)) {
            self.record(position, context, mv, -penalty);
        }
    }

    #[inline(always)]
    fn record(&mut self, position: &Position, context: &Context, mv: Move, bonus: i32) {
        let slot = Slot::of(position, mv, &context.threats);
        if slot.is_quiet() {
            self.record_quiet(slot, bonus);
            self.record_continuation(slot, context.earlier, bonus);
        } else {
            nudge(&mut self.tactical[victim_row(position, mv)][slot.piece_to.index()], bonus);
        }
    }

    #[inline(always)]
    pub fn record_quiet(&mut self, slot: Slot, bonus: i32) {
        if let Some(place) = slot.quiet {
            nudge(&mut self.quiet[usize::from(place) % QUIET_PLACES], bonus);
        }
    }

    #[inline(always)]
    pub fn record_continuation(&mut self, slot: Slot, earlier: EarlierMoves, bonus: i32) {
        for earlier in earlier.into_iter().filter(|earlier| !earlier.is_none()) {
            nudge(&mut self.continuation[earlier.index()][slot.piece_to.index()], bonus);
        }
    }
}

/// What a success at this depth is worth.
pub(super) fn bonus(depth: i32) -> i32 {
    (330 * depth - 100).min(2_000)
}

const QUIET_PLACES: usize = 2 * 4 * 64 * 64;

/// A piece's moves lie side by side, so they share a cache line or two. No move stays on its square,
/// so that place serves for the sacrifice for a bishop, which has the same route as that for a rook.
#[inline(always)]
fn quiet_place(position: &Position, mv: Move, threats: &Threats) -> usize {
    let from = if mv.new_role() == Some(Role::Bishop) { mv.to() } else { mv.from() };
    ((position.turn().index() * 4 + threats.exposure(mv)) * 64 + from.index()) * 64 + mv.to().index()
}

/// No king is captured, so its row serves for promotions that capture nothing.
#[inline(always)]
fn victim_row(position: &Position, mv: Move) -> usize {
    position.captured_by(mv).unwrap_or(Role::King).index()
}

/// The nearer a score is to the limit, the less it moves that way, so old results fade.
pub(super) fn nudge(score: &mut i16, bonus: i32) {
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
        let context = Context { earlier: [PieceTo::of(&position, step); 2], threats: Threats::default() };
        for (best, other) in [(rook, bishop), (bishop, rook)] {
            let mut history = History::new();
            history.learn(&position, &context, 5, best, &[]);
            assert!(history.quiet_score(&position, best, &context) > 0);
            assert_eq!(history.quiet_score(&position, other, &context), 0);
        }
    }
}
