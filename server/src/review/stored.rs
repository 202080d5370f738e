//! A review as it is stored: its verdicts, and what made them. So it reads the same under any later engine.

use std::sync::LazyLock;

use arbiter::chess::evaluation;
use coach::{Grade, ScoredLine, Verdict};
use engine::eval::Network;
use engine::search::Score;
use engine::{Game, Position, Variant};
use model::{Credit, Evaluation, Severity};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Method {
    pub engine: String,
    /// Of the curve of winning chances.
    pub slope: f64,
}

impl Method {
    pub fn current(variant: Variant) -> Method {
        static NETWORKS: LazyLock<[u32; 2]> =
            LazyLock::new(|| Variant::ALL.map(|variant| Network::built_in(variant).fingerprint()));
        let network = NETWORKS[variant as usize];
        Method {
            engine: format!("Hoplite {}, network {network:08x}", env!("CARGO_PKG_VERSION")),
            slope: coach::slope(variant),
        }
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
    /// UCI codes.
    line: Vec<String>,
}

impl StoredLine {
    fn of(ScoredLine { score, moves }: &ScoredLine) -> StoredLine {
        StoredLine { score: evaluation(*score, 1), line: moves.iter().map(ToString::to_string).collect() }
    }

    fn read(&self, position: &Position) -> ScoredLine {
        let moves = self.line.iter().scan(position.clone(), |position, code| {
            let mv = position.parse_uci(code).ok()?;
            *position = position.play(mv).ok()?;
            Some(mv)
        });
        let score = match self.score {
            Evaluation::Centipawns(centipawns) => Score::Centipawns(centipawns),
            Evaluation::Mate(moves) => Score::Mate(moves),
        };
        ScoredLine { score, moves: moves.collect() }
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
        let verdict = |(stored, position): (&StoredVerdict, &Position)| Verdict {
            best: stored.best.read(position),
            played: stored.played.read(position),
            drop: stored.drop,
            grade: stored.severity.map(Grade::Fault).or(stored.credit.map(Grade::Credit)),
        };
        let verdicts = match serde_json::from_str(json).ok()? {
            Stored::Verdicts { method, moves } => {
                Verdicts { method, moves: moves.iter().zip(game.positions()).map(verdict).collect() }
            }
            Stored::Lines(lines) => Verdicts::of_first_release(&lines, game),
        };
        let is_whole = |verdict: &Verdict| !verdict.best.moves.is_empty() && !verdict.played.moves.is_empty();
        (verdicts.moves.len() == game.moves().len() && verdicts.moves.iter().all(is_whole))
            .then_some(verdicts)
    }

    fn of_first_release(lines: &[StoredLine], game: &Game) -> Verdicts {
        let slope = if game.position().variant() == Variant::Sacrifice { 0.0078 } else { 0.0087 };
        let lines =
            Vec::from_iter(lines.iter().zip(game.positions()).map(|(line, position)| line.read(position)));
        let verdict = |(pair, &mv): (&[ScoredLine], &engine::Move)| {
            let score = match pair[1].score {
                Score::Centipawns(centipawns) => Score::Centipawns(-centipawns),
                Score::Mate(moves) => Score::Mate(i32::from(moves <= 0) - moves),
            };
            let (best, played) =
                (pair[0].clone(), ScoredLine { score, moves: [&[mv], &pair[1].moves[..]].concat() });
            let lost = coach::chances(best.score, slope) - coach::chances(score, slope);
            let drop = if best.moves.first() == Some(&mv) { 0.0 } else { lost.max(0.0) };
            Verdict { best, played, drop, grade: coach::severity(drop).map(Grade::Fault) }
        };
        let method = Method { engine: "An earlier Hoplite".into(), slope };
        Verdicts { method, moves: lines.windows(2).zip(game.moves()).map(verdict).collect() }
    }
}
