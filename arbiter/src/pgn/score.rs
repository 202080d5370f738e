//! The result of a game, as PGN writes it.

use engine::Color;
use model::Variant;

/// A result such as `1-0`. The first side is the side that moves first from the usual start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Score {
    #[strum(to_string = "1-0")]
    FirstWins,
    #[strum(to_string = "0-1")]
    SecondWins,
    #[strum(to_string = "1/2-1/2")]
    Draw,
    #[strum(to_string = "*")]
    Unknown,
}

impl Score {
    /// Returns the score of a finished game. A game with no winner is a draw.
    pub fn of(variant: Variant, winner: Option<Color>) -> Score {
        match winner {
            Some(winner) if winner == variant.style().first_mover => Score::FirstWins,
            Some(_) => Score::SecondWins,
            None => Score::Draw,
        }
    }

    pub fn winner(self, variant: Variant) -> Option<Color> {
        variant.sides().into_iter().find(|&side| Score::of(variant, Some(side)) == self)
    }
}
