//! The history heuristic: a quiet move that refuted one line is likely to refute its neighbours.

use crate::board::{Color, Move, MoveKind, Sacrifice};

/// Scores stay within this of zero.
const LIMIT: i32 = 16_384;

/// How well each quiet move has done lately, by side, origin and destination.
pub(super) struct History(Box<[i16]>);

impl History {
    pub fn new() -> History {
        History(vec![0; 2 * 3 * 64 * 64].into())
    }

    pub fn clear(&mut self) {
        self.0.fill(0);
    }

    fn index(us: Color, mv: Move) -> usize {
        // Two sacrifices and a rook's step can all share the same pair of squares.
        let kind = match mv.kind() {
            MoveKind::Sacrifice(Sacrifice::Rook) => 1,
            MoveKind::Sacrifice(Sacrifice::Bishop) => 2,
            _ => 0,
        };
        ((us.index() * 3 + kind) * 64 + mv.from().index()) * 64 + mv.to().index()
    }

    pub fn score(&self, us: Color, mv: Move) -> i32 {
        self.0[History::index(us, mv)].into()
    }

    /// Rewards the move that caused a cutoff, and penalises those tried before it.
    pub fn learn(&mut self, us: Color, depth: i32, refutation: Move, failures: &[Move]) {
        let bonus = (150 * depth - 50).min(1_600);
        self.nudge(us, refutation, bonus);
        for &mv in failures {
            self.nudge(us, mv, -bonus);
        }
    }

    /// The nearer a score is to the limit, the less it moves that way, so old results fade.
    fn nudge(&mut self, us: Color, mv: Move, bonus: i32) {
        let score = &mut self.0[History::index(us, mv)];
        *score += (bonus - i32::from(*score) * bonus.abs() / LIMIT) as i16;
    }
}
