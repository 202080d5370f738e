//! A review as it is stored: its verdicts, and what made them. So it reads the same under any later engine.

use arbiter::{Game, ScoredLine, chances, evaluation};
use coach::{Grade, Verdict};
use engine::search::Score;
use model::{Credit, Evaluation, Proof, Severity, Variant};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Method {
    pub engine: String,
    /// Of the curve of winning chances.
    pub slope: f64,
    /// The most pieces that its endgame tables had.
    #[serde(default)]
    table_pieces: u32,
}

impl Method {
    pub fn current(game: &Game) -> Method {
        let engine = game.engine();
        Method {
            engine: format!("Hoplite {}, network {:08x}", env!("CARGO_PKG_VERSION"), engine.network),
            slope: engine.slope,
            table_pieces: engine.table_pieces,
        }
    }

    /// Whether today's engine and curve are the same.
    pub fn is_todays(&self, game: &Game) -> bool {
        *self == Method { table_pieces: self.table_pieces, ..Method::current(game) }
    }

    /// Whether they are not, or the engine has had more tables since.
    pub fn is_outdated(&self, game: &Game) -> bool {
        !self.is_todays(game) || self.table_pieces < game.engine().table_pieces
    }
}

/// It has a verdict for each move so far.
#[derive(Clone)]
pub struct Verdicts {
    pub method: Method,
    pub moves: Vec<Verdict>,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Stored {
    Verdicts {
        method: Method,
        moves: Vec<StoredVerdict>,
    },
    /// The first release kept one for each position, and worked out the verdicts on reading.
    Lines(Vec<StoredLine>),
}

#[derive(Serialize, Deserialize)]
struct StoredVerdict {
    best: StoredLine,
    played: StoredLine,
    drop: f64,
    severity: Option<Severity>,
    credit: Option<Credit>,
}

#[derive(Serialize, Deserialize)]
struct StoredLine {
    /// For the side to move.
    score: Evaluation,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    proof: Option<Proof>,
    /// Codes.
    line: Vec<String>,
}

impl StoredLine {
    fn of(ScoredLine { score, proof, moves }: &ScoredLine) -> StoredLine {
        StoredLine { score: evaluation(*score, 1), proof: *proof, line: moves.clone() }
    }

    /// It begins after `ply` moves of the game.
    fn read(&self, game: &Game, ply: usize) -> ScoredLine {
        let score = match self.score {
            Evaluation::Centipawns(centipawns) => Score::Centipawns(centipawns),
            Evaluation::Mate(moves) => Score::Mate(moves),
        };
        ScoredLine { score, proof: self.proof, moves: game.branch(ply, &self.line).codes() }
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
        };
        let stored =
            Stored::Verdicts { method: self.method.clone(), moves: self.moves.iter().map(stored).collect() };
        serde_json::to_string(&stored).expect("verdicts are plain data")
    }

    /// `None` if the text is damaged.
    pub fn read(json: &str, game: &Game) -> Option<Verdicts> {
        let verdict = |(stored, ply): (&StoredVerdict, usize)| Verdict {
            best: stored.best.read(game, ply),
            played: stored.played.read(game, ply),
            drop: stored.drop,
            grade: stored.severity.map(Grade::Fault).or(stored.credit.map(Grade::Credit)),
        };
        let verdicts = match serde_json::from_str(json).ok()? {
            Stored::Verdicts { method, moves } => {
                Verdicts { method, moves: moves.iter().zip(0..=game.ply()).map(verdict).collect() }
            }
            Stored::Lines(lines) => Verdicts::of_first_release(&lines, game),
        };
        let is_whole = |verdict: &Verdict| !verdict.best.moves.is_empty() && !verdict.played.moves.is_empty();
        (verdicts.moves.len() == game.ply() && verdicts.moves.iter().all(is_whole)).then_some(verdicts)
    }

    fn of_first_release(lines: &[StoredLine], game: &Game) -> Verdicts {
        let slope = if game.variant() == Variant::Sacrifice { 0.0078 } else { 0.0087 };
        let lines = Vec::from_iter(lines.iter().zip(0..=game.ply()).map(|(line, ply)| line.read(game, ply)));
        let verdict = |(pair, mv): (&[ScoredLine], String)| {
            let score = match pair[1].score {
                Score::Centipawns(centipawns) => Score::Centipawns(-centipawns),
                Score::Mate(moves) => Score::Mate(i32::from(moves <= 0) - moves),
            };
            let best = pair[0].clone();
            let played =
                ScoredLine { score, proof: None, moves: [vec![mv.clone()], pair[1].moves.clone()].concat() };
            let lost = chances(best.score, slope) - chances(score, slope);
            let drop = if best.moves.first() == Some(&mv) { 0.0 } else { lost.max(0.0) };
            Verdict { best, played, drop, grade: coach::severity(drop).map(Grade::Fault) }
        };
        let method = Method { engine: "An earlier Hoplite".into(), slope, table_pieces: 0 };
        Verdicts { method, moves: lines.windows(2).zip(game.codes()).map(verdict).collect() }
    }
}
