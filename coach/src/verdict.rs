//! The coach's judgement of one move.

use arbiter::ScoredLine;
use engine::Square;
use model::{Credit, Motif, Severity};

/// The severity of a drop in winning chances, or `None` if it is too small to be a fault. The thresholds are
/// lichess's.
pub fn severity(drop: f64) -> Option<Severity> {
    let thresholds = [(Severity::Blunder, 15.0), (Severity::Mistake, 10.0), (Severity::Inaccuracy, 5.0)];
    thresholds.into_iter().find(|&(_, least)| drop >= least).map(|(severity, _)| severity)
}

/// The praise or the blame that a move earns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grade {
    Credit(Credit),
    Fault(Severity),
}

/// The judgement of a move, with the two lines of play that it rests on. Both lines start before the move.
#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    /// The line that begins with the best move.
    pub best: ScoredLine,
    /// The line that begins with the move played.
    pub played: ScoredLine,
    /// The percentage points of winning chances that the move lost.
    pub drop: f64,
    /// An ordinary move has no grade.
    pub grade: Option<Grade>,
    pub evidence: Evidence,
}

/// What further searches have found out about a fault.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Evidence {
    /// Lines in which a side takes a piece that the verdict's own lines leave alone. They start before the move.
    pub side_lines: Vec<ScoredLine>,
    /// Whether the opponent was already threatening the reply that punishes the move.
    pub ignores_threat: bool,
}

impl Verdict {
    pub fn new(best: ScoredLine, played: ScoredLine, drop: f64, grade: Option<Grade>) -> Verdict {
        Verdict { best, played, drop, grade, evidence: Evidence::default() }
    }
    /// Returns how bad the move is, if it is a fault.
    pub fn severity(&self) -> Option<Severity> {
        if let Some(Grade::Fault(severity)) = self.grade { Some(severity) } else { None }
    }

    /// Returns the praise that the move earns, if any.
    pub fn credit(&self) -> Option<Credit> {
        if let Some(Grade::Credit(credit)) = self.grade { Some(credit) } else { None }
    }
}

/// Why a move is a fault.
#[derive(Clone, Debug, PartialEq)]
pub struct Reason {
    pub motif: Motif,
    /// What is wrong with the move.
    pub text: String,
    /// The better move and what it does. It is empty if `text` names that move.
    pub advice: String,
    /// The squares of the pieces and the weak points that `text` speaks of.
    pub squares: Vec<Square>,
}

impl Reason {
    pub(crate) fn new(motif: Motif, text: String, squares: impl IntoIterator<Item = Square>) -> Reason {
        Reason { motif, text, advice: String::new(), squares: squares.into_iter().collect() }
    }

    /// Whether `text` names the better move, which a player who tries again has yet to find.
    pub fn names_better_move(&self) -> bool {
        self.advice.is_empty()
    }

    /// The reason and then the advice.
    pub fn in_full(&self) -> String {
        format!("{} {}", self.text, self.advice).trim_end().into()
    }
}
