//! The coach's judgement of one move.

use arbiter::ScoredLine;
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
}

impl Verdict {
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
    /// One sentence for the player.
    pub text: String,
}
