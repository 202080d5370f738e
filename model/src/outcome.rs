//! How a game stands.

use engine::Color;
use serde::{Deserialize, Serialize};

use crate::Variant;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    Ongoing,
    Checkmate,
    Stalemate,
    Repetition,
    FiftyMove,
    InsufficientMaterial,
    /// In checkers, the loser has no piece that can move.
    NoMoves,
    FortyMove,
    Resignation,
    /// With no winner if the other side could never have mated.
    Timeout,
    Agreement,
    /// Claimed from a player who left.
    Abandonment,
    /// An imported result that the board does not explain.
    Recorded,
    /// An imported game with no result.
    Unfinished,
}

impl Outcome {
    /// Whether the last position itself ends the game.
    pub fn is_by_the_rules(self) -> bool {
        use Outcome::*;
        matches!(
            self,
            Checkmate | Stalemate | Repetition | FiftyMove | InsufficientMaterial | NoMoves | FortyMove
        )
    }

    /// The result as it is printed, or `None` if there is none.
    pub fn score(self, winner: Option<Color>, variant: Variant) -> Option<&'static str> {
        match (self, winner) {
            (Outcome::Ongoing | Outcome::Unfinished, _) => None,
            (_, Some(winner)) if winner == variant.style().first_mover => Some("1–0"),
            (_, Some(_)) => Some("0–1"),
            (_, None) => Some("½–½"),
        }
    }
}
