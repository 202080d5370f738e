//! Whether a game has ended, and how.

use engine::Color;
use serde::{Deserialize, Serialize};

use crate::Variant;

/// Why a game ended, or that it has not. The winner is given separately.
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
    /// In checkers, each side has made forty moves with no capture and no man moved.
    FortyMove,
    /// A side resigned. The game has no winner if the other side could never have mated.
    Resignation,
    /// A side ran out of time. The game has no winner if the other side could never have mated.
    Timeout,
    /// The players agreed to a draw.
    Agreement,
    /// A player claimed the game after the opponent left.
    Abandonment,
    /// In a tournament, a side did not make its first move in time.
    Forfeit,
    /// A tournament's organiser entered the result.
    Adjudication,
    /// The game was called off, with no result: before both sides had moved, or after one had left a game with no
    /// clock.
    Aborted,
    /// An imported game has a result that its last position does not explain.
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

    /// Returns the result as it is printed, such as `1–0`, or `None` if the game has none.
    pub fn score(self, winner: Option<Color>, variant: Variant) -> Option<&'static str> {
        match winner {
            _ if !self.has_result() => None,
            Some(winner) if winner == variant.style().first_mover => Some("1–0"),
            Some(_) => Some("0–1"),
            None => Some("½–½"),
        }
    }
}
