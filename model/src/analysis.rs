//! The engine's analysis of a position: its best lines and their scores.

use std::fmt;

use engine::Color;
use serde::{Deserialize, Serialize};

use crate::{Gesture, Variant};

/// The engine's analysis of a position. A new one is sent each time the search finishes a depth.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Analysis {
    pub fen: String,
    pub depth: u32,
    /// The engine's best lines, the best first.
    pub lines: Vec<Variation>,
    /// While the engine's endgame tables are being built, the percentage that is done.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub building_tables: Option<u8>,
}

impl Analysis {
    pub const MAX_LINES: usize = 5;

    /// White's winning chances, from 0 to 100.
    pub fn chances(&self) -> f64 {
        self.lines.first().map_or(50.0, |best| best.chances)
    }

    /// Returns the score and a caption for it, such as the depth. `turn` is the side to move.
    pub fn headline(&self, variant: Variant, turn: Color) -> [String; 2] {
        let score = self.lines.first().map(|best| best.full_score(variant)).unwrap_or_default();
        match (self.lines.first().and_then(|best| best.proof), self.building_tables) {
            (Some(Proof::Draw), _) => [score, "with best play".into()],
            (Some(_), _) => [score, format!("for {}", turn.title())],
            (None, Some(percent)) => [score, format!("Depth {} · tables {percent}%", self.depth)],
            (None, None) => [score, format!("Depth {}", self.depth)],
        }
    }
}

/// One line of play that the engine found, with its score.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Variation {
    pub evaluation: Evaluation,
    /// White's winning chances, from 0 to 100.
    pub chances: f64,
    /// The line's first move, for drawing an arrow.
    pub first: Gesture,
    /// The line's moves, as codes.
    pub codes: Vec<String>,
    /// The line's moves, in notation.
    pub notation: Vec<String>,
    /// The exact result, if it is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proof: Option<Proof>,
}

impl Variation {
    /// Returns the score as short text: the exact result and its distance if they are known, and otherwise
    /// the evaluation.
    pub fn score(&self) -> String {
        match (self.proof, self.evaluation) {
            (Some(proof), Evaluation::Mate(moves)) => format!("{proof} in {}", moves.abs()),
            (Some(proof), Evaluation::Centipawns(_)) => proof.to_string(),
            (None, evaluation) => evaluation.to_string(),
        }
    }

    /// Like [`Variation::score`], but says that the distance is to mate.
    fn full_score(&self, variant: Variant) -> String {
        match (self.proof, self.evaluation) {
            (Some(proof), Evaluation::Mate(moves)) if variant != Variant::Checkers => {
                format!("{proof}, mate in {}", moves.abs())
            }
            _ => self.score(),
        }
    }
}

/// How the game is known to end for the side to move, with the best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
pub enum Proof {
    Loss,
    Draw,
    Win,
}

/// The engine's score for a position. It is positive when White is ahead.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Evaluation {
    Centipawns(i32),
    /// Mate in this many moves.
    Mate(i32),
}

impl Evaluation {
    /// The score as a command in a PGN comment, such as `[%eval -0.35]` or `[%eval #3]`.
    pub fn command(self) -> String {
        match self {
            Evaluation::Centipawns(lead) => format!("[%eval {:.2}]", f64::from(lead) / 100.0),
            Evaluation::Mate(moves) => format!("[%eval #{moves}]"),
        }
    }
}

impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Evaluation::Centipawns(lead) if lead.abs() < 5 => f.write_str("0.0"),
            Evaluation::Centipawns(lead) => write!(f, "{:+.1}", f64::from(lead) / 100.0),
            Evaluation::Mate(moves) => write!(f, "#{moves}"),
        }
    }
}
