//! The messages of the WebSocket on which the server pushes games and analysis.

use std::fmt;

use engine::Color;
use serde::{Deserialize, Serialize};

use crate::{ApiError, GameId, Gesture, Move, MoveKind, Snapshot, Start, Variant};

/// A position, named by where a game starts and the moves that follow.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    pub variant: Variant,
    /// `None` for the usual start.
    pub fen: Option<String>,
    #[serde(default)]
    pub moves: Vec<String>,
}

impl Line {
    /// No move can be played across a null move, so the line starts afresh after one.
    pub fn along<'a>(variant: Variant, start: &Start, moves: impl IntoIterator<Item = &'a Move>) -> Line {
        let mut line = Line { variant, fen: Some(start.frame.fen.clone()), moves: Vec::new() };
        for mv in moves {
            match mv.kind {
                MoveKind::Pass => (line.fen, line.moves) = (Some(mv.after.fen.clone()), Vec::new()),
                _ => line.moves.push(mv.code.clone()),
            }
        }
        line
    }
}

/// Everything that a page wants to hear about. Each one replaces the last, so after a lost
/// connection the page only has to say it again.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Subscription {
    /// The id of a game to follow.
    pub game: Option<GameId>,
    /// A position to evaluate.
    pub analyse: Option<Line>,
    /// How many of its best moves to give. With this, the search goes on for longer.
    pub lines: Option<usize>,
    /// A promise to say all this again after each heartbeat, so that the server can tell a silent
    /// drop from a player who is thinking.
    #[serde(default)]
    pub echoes: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Update {
    /// Sent on connecting and then every [`Update::HEARTBEAT_SECONDS`], so that silence means trouble.
    Heartbeat,
    Snapshot(Box<Snapshot>),
    Analysis(Analysis),
    Error(ApiError),
}

impl Update {
    pub const PATH: &str = "/api/live";
    pub const HEARTBEAT_SECONDS: u32 = 4;
}

/// The engine's view of a position after one more depth.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Analysis {
    pub fen: String,
    pub depth: u32,
    /// The best line comes first.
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

    /// The score, and what it rests on. `turn` is the side to move.
    pub fn headline(&self, turn: Color) -> [String; 2] {
        let score = self.lines.first().map(Variation::score).unwrap_or_default();
        match (self.lines.first().and_then(|best| best.proof), self.building_tables) {
            (Some(Proof::Draw), _) => [score, "with best play".into()],
            (Some(_), _) => [score, format!("for {}", turn.title())],
            (None, Some(percent)) => [score, format!("Depth {} · tables {percent}%", self.depth)],
            (None, None) => [score, format!("Depth {}", self.depth)],
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Variation {
    pub evaluation: Evaluation,
    /// White's winning chances, from 0 to 100.
    pub chances: f64,
    pub first: Gesture,
    pub codes: Vec<String>,
    pub notation: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proof: Option<Proof>,
}

impl Variation {
    /// The result if it is known, or else the evaluation.
    pub fn score(&self) -> String {
        self.proof.map_or_else(|| self.evaluation.to_string(), |proof| proof.to_string())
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

/// Positive when White is ahead.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Evaluation {
    Centipawns(i32),
    /// Mate in this many moves.
    Mate(i32),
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
