//! How a game stands.

use engine::Color;
use serde::{Deserialize, Serialize};

use crate::Variant;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::EnumString)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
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
    /// This and the next have no winner if the other side could never have mated.
    Resignation,
    Timeout,
    Agreement,
    /// Claimed from a player who left.
    Abandonment,
    /// Called off, with no result, before both sides had moved.
    Aborted,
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

    pub fn has_result(self) -> bool {
        !matches!(self, Outcome::Ongoing | Outcome::Aborted | Outcome::Unfinished)
    }

    /// The result as it is printed, or `None` if there is none.
    pub fn score(self, winner: Option<Color>, variant: Variant) -> Option<&'static str> {
        match winner {
            _ if !self.has_result() => None,
            Some(winner) if winner == variant.style().first_mover => Some("1–0"),
            Some(_) => Some("0–1"),
            None => Some("½–½"),
        }
    }
}
