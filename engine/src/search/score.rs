//! Scores. Inside the search they are plain integers, with mates at the ends of the range.

use super::MAX_PLY;
use crate::Variant;

pub(super) const DRAW: i32 = 0;
/// The score of a win on the board. Each ply until then takes one off.
pub const MATE: i32 = 30_000;
pub(super) const INFINITY: i32 = MATE + 1;
const SLOWEST_MATE: i32 = MATE - 2 * MAX_PLY as i32;

/// The score of being mated `ply` plies from the root: the later, the better.
pub(super) const fn mated_at(ply: usize) -> i32 {
    -MATE + ply as i32
}

pub(super) const fn is_mate(score: i32) -> bool {
    score.abs() >= SLOWEST_MATE
}

pub(super) const fn is_mated(score: i32) -> bool {
    score <= -SLOWEST_MATE
}

/// The table counts mates from the stored position, which may recur at another distance from the root.
pub(super) const fn to_table(score: i32, ply: usize) -> i32 {
    if is_mate(score) { score + score.signum() * ply as i32 } else { score }
}

pub(super) const fn from_table(score: i32, ply: usize) -> i32 {
    if is_mate(score) { score - score.signum() * ply as i32 } else { score }
}

/// What a position is worth to the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// An estimate, in hundredths of a pawn.
    Centipawns(i32),
    /// Mate in this many moves. It is negative when the side to move is the loser, and 0 when it is mated.
    Mate(i32),
}

impl Score {
    /// The share of the points that the side to move can expect, from 0 to 100. The curve is fitted to
    /// the engine's games against itself, by `lab findings`.
    ///
    /// ```
    /// use engine::Variant;
    /// use engine::search::Score;
    ///
    /// assert_eq!(Score::Centipawns(0).winning_chances(Variant::Sacrifice), 50.0);
    /// assert_eq!(Score::Mate(-3).winning_chances(Variant::Sacrifice), 0.0);
    /// ```
    pub fn winning_chances(self, variant: Variant) -> f64 {
        const LARGEST_LEAD: i32 = 1_000;
        let slope = match variant {
            Variant::Sacrifice => 0.0078,
            Variant::Chess => 0.0087,
        };
        match self {
            Score::Centipawns(lead) => {
                100.0 / (1.0 + (-slope * f64::from(lead.clamp(-LARGEST_LEAD, LARGEST_LEAD))).exp())
            }
            Score::Mate(moves) => 100.0 * f64::from(moves > 0),
        }
    }

    /// The chances of a win, a draw and a loss for the side to move, which add up to 1,000. Draws are
    /// likeliest when the game is level, at the rate that `lab findings` fits.
    ///
    /// ```
    /// use engine::Variant;
    /// use engine::search::Score;
    ///
    /// let [win, draw, loss] = Score::Centipawns(80).win_draw_loss(Variant::Chess);
    /// assert!(win > loss && win + draw + loss == 1_000);
    /// assert_eq!(Score::Mate(2).win_draw_loss(Variant::Chess), [1_000, 0, 0]);
    /// ```
    pub fn win_draw_loss(self, variant: Variant) -> [u32; 3] {
        let level_draws = match variant {
            Variant::Sacrifice => 0.65,
            Variant::Chess => 0.52,
        };
        let expected = self.winning_chances(variant) / 100.0;
        let half_draws = level_draws * (4.0 * expected * (1.0 - expected)).powi(2) / 2.0;
        let [win, loss] =
            [expected, 1.0 - expected].map(|points| (1_000.0 * (points - half_draws)).round() as u32);
        [win, 1_000 - win - loss, loss]
    }

    pub(super) fn from_search(score: i32) -> Score {
        if is_mate(score) {
            Score::Mate(score.signum() * ((MATE - score.abs() + 1) / 2))
        } else {
            Score::Centipawns(score)
        }
    }
}
