//! The score of a position, as searches and the theory report it.

use crate::Variant;

/// What a position is worth to the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// An estimate, in hundredths of a pawn.
    Centipawns(i32),
    /// Mate in this many moves. It is negative when the side to move is the loser, and 0 when it is mated.
    Mate(i32),
}

impl Score {
    /// The share of the points that the side to move can expect, from 0 to 100. `lab findings` fits the
    /// curve to the engine's games against itself.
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
    /// likeliest when the score is 0. `lab findings` fits that draw rate to the engine's games against
    /// itself.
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
        let draw_rate_when_equal = match variant {
            Variant::Sacrifice => 0.65,
            Variant::Chess => 0.52,
        };
        let expected = self.winning_chances(variant) / 100.0;
        let half_draws = draw_rate_when_equal * (4.0 * expected * (1.0 - expected)).powi(2) / 2.0;
        let [win, loss] =
            [expected, 1.0 - expected].map(|points| (1_000.0 * (points - half_draws)).round() as u32);
        [win, 1_000 - win - loss, loss]
    }
}
