//! The history heuristics: a move that refuted one line is likely to refute its neighbours.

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
        let actor = match mv.is_sacrifice() {
            true => Role::ALL.len() + usize::from(mv.new_role() == Some(Role::Bishop)),
            false => position.mover(mv).index(),
        };
        PieceTo(((position.turn().index() * 8 + actor) * 64 + mv.to().index()) as u16)
    }

    pub fn is_none(self) -> bool {
        self.0 == PieceTo::NONE.0
    }

    pub fn is_onto(self, square: Square) -> bool {
        usize::from(self.0) % 64 == square.index()
    }

    fn index(self) -> usize {
        usize::from(self.0) % PieceTo::COUNT
    }
}

/// The opponent's last move, and our own before it.
pub(super) type Context = [PieceTo; 2];

type HistoryTable<const ROWS: usize> = Box<[[i16; PieceTo::COUNT]; ROWS]>;

fn table<const ROWS: usize>() -> HistoryTable<ROWS> {
    vec![[0; PieceTo::COUNT]; ROWS].try_into().expect("the length is ROWS")
}

pub(super) struct History {
    /// Quiet moves, by side and route.
    quiet: Box<[[i16; ROUTES]; 2]>,
    /// Continuation history: quiet moves, by a move that came just before.
    continuation: HistoryTable<{ PieceTo::COUNT }>,
    /// Captures and promotions, by the role captured.
    tactical: HistoryTable<6>,
}

impl History {
    pub fn new() -> History {
        History { quiet: Box::new([[0; ROUTES]; 2]), continuation: table(), tactical: table() }
    }

    pub fn clear(&mut self) {
        self.quiet.as_flattened_mut().fill(0);
        self.continuation.as_flattened_mut().fill(0);
        self.tactical.as_flattened_mut().fill(0);
    }

    #[inline(always)]
    pub fn quiet_score(&self, position: &Position, mv: Move, [last, own]: Context) -> i32 {
        let piece_to = PieceTo::of(position, mv).index();
        i32::from(self.quiet[position.turn().index()][route(mv)])
            + i32::from(self.continuation[last.index()][piece_to])
            + i32::from(self.continuation[own.index()][piece_to])
    }

    #[inline(always)]
    pub fn tactical_score(&self, position: &Position, mv: Move) -> i32 {
        self.tactical[victim_row(position, mv)][PieceTo::of(position, mv).index()].into()
    }

    /// Rewards the move that caused a cutoff, and penalises those tried before it.
    pub fn learn(
        &mut self,
        position: &Position,
        context: Context,
        depth: i32,
        refutation: Move,
        failures: &[Move],
    ) {
        let bonus = (220 * depth - 100).min(2_000);
        // That a capture was better says little against the quiet moves.
        let is_comparable = |mv: Move| position.is_tactical(mv) || !position.is_tactical(refutation);
        self.record(position, context, refutation, bonus);
        for &mv in failures.iter().filter(|&&mv| is_comparable(mv)) {
            self.record(position, context, mv, -bonus);
        }
    }

    fn record(&mut self, position: &Position, context: Context, mv: Move, bonus: i32) {
        let piece_to = PieceTo::of(position, mv).index();
        if position.is_tactical(mv) {
            return nudge(&mut self.tactical[victim_row(position, mv)][piece_to], bonus);
        }
        nudge(&mut self.quiet[position.turn().index()][route(mv)], bonus);
        for earlier in context.into_iter().filter(|earlier| !earlier.is_none()) {
            nudge(&mut self.continuation[earlier.index()][piece_to], bonus);
        }
    }
}

const ROUTES: usize = 64 * 64;

/// A move's two squares. A piece's moves lie side by side, so they share a cache line or two.
#[inline(always)]
fn route(mv: Move) -> usize {
    mv.from().index() * 64 + mv.to().index()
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
