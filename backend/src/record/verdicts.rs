//! A review as it is stored: its verdicts, and what made them. So it reads the same under any later engine.

use std::sync::OnceLock;

use arbiter::{Game, ScoredLine, evaluation};
use coach::{Evidence, Grade, Verdict};
use engine::search::Score;
use model::{Credit, Evaluation, Proof, Severity, Variant};
use serde::{Deserialize, Serialize};

use super::search::fingerprint;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Method {
    pub engine: String,
    /// The slope of the curve of winning chances.
    pub slope: f64,
    /// The most pieces that the engine's endgame tables had.
    pub table_pieces: u32,
}

impl Method {
    pub fn current(game: &Game) -> Method {
        static SIGNATURES: [OnceLock<u32>; Variant::ALL.len()] = [const { OnceLock::new() }; _];
        let variant = game.variant();
        let signature =
            SIGNATURES[variant as usize].get_or_init(|| fingerprint(&coach::signature(variant)) as u32);
        let engine = game.engine();
        Method {
            engine: format!("Hoplite {}, engine {:08x}", env!("CARGO_PKG_VERSION"), signature),
            slope: engine.slope,
            table_pieces: engine.table_pieces,
        }
    }

    /// Whether the review was made with the current engine and curve.
    pub fn is_current(&self, game: &Game) -> bool {
        *self == Method { table_pieces: self.table_pieces, ..Method::current(game) }
    }

    /// Whether the engine or the curve has changed since the review, or the engine has gained endgame tables.
    pub fn is_outdated(&self, game: &Game) -> bool {
        !self.is_current(game) || self.table_pieces < game.engine().table_pieces
    }
}

/// A review, with a verdict for each move that has been judged so far.
#[derive(Clone)]
pub struct Verdicts {
    pub method: Method,
    pub moves: Vec<Verdict>,
}

#[derive(Serialize, Deserialize)]
struct StoredReview {
    method: Method,
    moves: Vec<StoredVerdict>,
}

#[derive(Serialize, Deserialize)]
struct StoredVerdict {
    best: StoredLine,
    played: StoredLine,
    drop: f64,
    severity: Option<Severity>,
    credit: Option<Credit>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    side_lines: Vec<StoredLine>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    ignores_threat: bool,
}

#[derive(Serialize, Deserialize)]
pub struct StoredLine {
    /// The score for the side to move.
    score: Evaluation,
    #[serde(skip_serializing_if = "Option::is_none")]
    proof: Option<Proof>,
    /// The codes of the line's moves.
    line: Vec<String>,
}

impl StoredLine {
    fn of(ScoredLine { score, proof, moves }: &ScoredLine) -> StoredLine {
        StoredLine {
            score: evaluation(*score, 1),
            proof: *proof,
            line: moves.iter().map(ToString::to_string).collect(),
        }
    }

    /// Reads a line that begins after `ply` moves of the game. Returns `None` if one of its moves is illegal.
    pub fn read(&self, game: &Game, ply: usize) -> Option<ScoredLine> {
        let score = match self.score {
            Evaluation::Centipawns(centipawns) => Score::Centipawns(centipawns),
            Evaluation::Mate(moves) => Score::Mate(moves),
        };

        Some(ScoredLine { score, proof: self.proof, moves: game.parse_line(ply, &self.line).ok()? })
    }
}

impl Verdicts {
    pub fn to_json(&self) -> String {
        let stored = |verdict: &Verdict| StoredVerdict {
            best: StoredLine::of(&verdict.best),
            played: StoredLine::of(&verdict.played),
            drop: verdict.drop,
            severity: verdict.severity(),
            credit: verdict.credit(),
            side_lines: verdict.evidence.side_lines.iter().map(StoredLine::of).collect(),
            ignores_threat: verdict.evidence.ignores_threat,
        };
        let stored =
            StoredReview { method: self.method.clone(), moves: self.moves.iter().map(stored).collect() };
        serde_json::to_string(&stored).expect("verdicts are plain data")
    }

    /// Reads the JSON of a review of `game`. Returns `None` if the text is damaged.
    pub fn read(json: &str, game: &Game) -> Option<Verdicts> {
        let StoredReview { method, moves } = serde_json::from_str(json).ok()?;
        if moves.len() != game.ply() {
            return None;
        }
        let verdict = |(ply, stored): (usize, &StoredVerdict)| {
            let read = |line: &StoredLine| line.read(game, ply).filter(|line| !line.moves.is_empty());
            Some(Verdict {
                best: read(&stored.best)?,
                played: read(&stored.played)?,
                drop: stored.drop,
                grade: stored.severity.map(Grade::Fault).or(stored.credit.map(Grade::Credit)),
                evidence: Evidence {
                    side_lines: stored.side_lines.iter().map(read).collect::<Option<_>>()?,
                    ignores_threat: stored.ignores_threat,
                },
            })
        };
        Some(Verdicts { method, moves: moves.iter().enumerate().map(verdict).collect::<Option<_>>()? })
    }
}
