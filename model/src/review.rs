//! The engine's review of a finished game.

use engine::{Color, Square};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::{Evaluation, Move, Opening, Sides};

/// The progress of a game's review, and its report once it is done.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Review {
    /// The number of plies judged so far.
    pub done: usize,
    /// The number of plies to judge.
    pub total: usize,
    /// While the review waits for the endgame tables, the percentage that is built.
    pub building_tables: Option<u8>,
    /// The finished report, or `None` while the review is under way.
    pub report: Option<Report>,
    /// A report on the moves judged so far, while the review is under way.
    pub so_far: Option<Report>,
}

/// How far the reviews of many games have come.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ReviewQueue {
    pub reviewed: usize,
    /// The games that are left, including the one that is being reviewed.
    pub waiting: usize,
    /// The games that could not be reviewed, such as unfinished ones.
    pub skipped: usize,
    /// Why the last of those was skipped.
    pub reason: Option<String>,
}

impl ReviewQueue {
    pub const MAX_GAMES: usize = 500;
}

/// The verdicts on a game's moves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// White's winning chances, from 0 to 100, at the start and after each move.
    pub chances: Vec<f64>,
    /// The engine's score at the start and after each move.
    pub scores: Vec<Evaluation>,
    /// Each side's accuracy from 0 to 100, or `None` for a side that made no move.
    pub accuracy: Sides<Option<f64>>,
    pub faults: Vec<FaultyMove>,
    pub credits: Vec<CreditedMove>,
    pub good_moves: Vec<GoodMove>,
    /// How the game began, where it turned and how it ended. It is empty while the review is under way.
    pub story: Vec<String>,
    pub opening: Option<Opening>,
    /// The name of the engine that made the review.
    pub engine: String,
    /// The slope of the curve that turned the engine's scores into winning chances.
    pub slope: f64,
    /// Whether the engine or the curve has changed since the review was made.
    pub is_outdated: bool,
}

/// A fault: a move that the review found to be an inaccuracy, a mistake or a blunder.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FaultyMove {
    /// The number of plies before the move.
    pub ply: usize,
    pub played: Move,
    pub severity: Severity,
    /// The percentage points of winning chances that the move lost.
    pub drop: f64,
    /// The line that the engine prefers. It is never empty.
    pub better: Vec<Move>,
    /// The best play after the move.
    pub refutation: Vec<Move>,
    /// What is wrong with the move, and what the better move does.
    pub reason: String,
    /// The squares that the reason speaks of.
    pub squares: Vec<Square>,
    pub motif: Motif,
    /// Whether the better move was a sacrifice, and the player made none or chose the other piece.
    pub missed_sacrifice: bool,
}

/// A move that is one of the game's key moments because it is good.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GoodMove {
    /// The number of plies before the move.
    pub ply: usize,
    pub merit: Merit,
    /// What the move does.
    pub reason: String,
}

/// What makes a good move worth a second look.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Merit {
    /// Every other move was a blunder.
    OnlyMove,
    /// The move offers a piece, or makes one of two pawns at the right moment.
    Sacrifice,
    /// The move is the best answer to the opponent's mistake.
    Punishment,
}

impl Merit {
    pub fn title(self) -> &'static str {
        match self {
            Merit::OnlyMove => "The only move",
            Merit::Sacrifice => "A sound sacrifice",
            Merit::Punishment => "The right answer",
        }
    }
}

/// A move that the review counts as theory or as the best.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct CreditedMove {
    /// The number of plies before the move.
    pub ply: usize,
    pub color: Color,
    pub credit: Credit,
}

/// Why a review praises a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Credit {
    /// The move is opening theory.
    Theory,
    /// The move is the engine's choice.
    Best,
    /// The move is the best, and every other move was a blunder.
    Only,
}

impl Credit {
    /// The number of the glyph `!`, which only [`Credit::Only`] earns.
    pub const GLYPH: u8 = 1;
}

/// How bad a fault is, from least to most.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "kebab-case")]
pub enum Severity {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Severity {
    pub const ALL: [Severity; Severity::VARIANTS.len()] = *Severity::VARIANTS.first_chunk().unwrap();

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Returns the number of the glyph `?!`, `?` or `??`.
    pub fn glyph(self) -> u8 {
        match self {
            Severity::Inaccuracy => 6,
            Severity::Mistake => 2,
            Severity::Blunder => 4,
        }
    }
}

/// The kind of thing that a fault did wrong. A tactic, such as `Fork`, is one that the move allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Motif {
    AllowedMate,
    MissedMate,
    Draw,
    HangingPiece,
    BadTrade,
    Fork,
    Pin,
    Skewer,
    Discovery,
    TrappedPiece,
    LostMaterial,
    MissedWin,
    SplitPair,
    LostPair,
    WrongPiece,
    MissedSacrifice,
    Opposition,
    PassedPawn,
    KingCover,
    Outpost,
    OpenFile,
    WeakPawn,
    ShutIn,
    LostTime,
    Position,
    /// In checkers, a combination that gives up pieces to take more.
    Shot,
    LostMan,
    MissedShot,
    Crowning,
    Ending,
}

impl Motif {
    /// Returns the motif's name on screen, worded as a habit.
    pub fn title(self) -> &'static str {
        self.wordings().0
    }

    /// Says what a player did, as in "allowed a fork".
    pub fn deed(self) -> &'static str {
        self.wordings().1
    }

    fn wordings(self) -> (&'static str, &'static str) {
        match self {
            Motif::AllowedMate => ("Allowing a mate", "allowed a mate"),
            Motif::MissedMate => ("Missing a mate", "missed a mate"),
            Motif::Draw => ("Allowing a draw", "allowed a draw"),
            Motif::HangingPiece => ("Leaving a piece hanging", "left material to be taken"),
            Motif::BadTrade => ("Making a bad trade", "gave more than it took"),
            Motif::Fork => ("Allowing a fork", "allowed a fork"),
            Motif::Pin => ("Allowing a pin", "allowed a pin"),
            Motif::Skewer => ("Allowing a skewer", "allowed a skewer"),
            Motif::Discovery => ("Allowing a discovered attack", "allowed a discovered attack"),
            Motif::TrappedPiece => ("Getting a piece trapped", "let a piece be trapped"),
            Motif::LostMaterial => ("Losing material to a combination", "allowed a combination"),
            Motif::MissedWin => ("Missing a win of material", "missed a win of material"),
            Motif::SplitPair => ("Splitting a pair of pawns", "split a pair of pawns"),
            Motif::LostPair => ("Losing a pair of pawns", "lost a pair of pawns"),
            Motif::WrongPiece => ("Sacrificing for the wrong piece", "made the wrong piece"),
            Motif::MissedSacrifice => ("Missing a sacrifice", "missed a sacrifice"),
            Motif::Opposition => ("Losing the opposition", "lost the opposition"),
            Motif::PassedPawn => ("Allowing a passed pawn", "let a pawn through"),
            Motif::KingCover => ("Exposing the king", "exposed the king"),
            Motif::Outpost => ("Giving a knight an outpost", "gave a knight an outpost"),
            Motif::OpenFile => ("Letting a rook in", "let a rook in"),
            Motif::WeakPawn => ("Weakening the pawns", "weakened the pawns"),
            Motif::ShutIn => ("Shutting a piece in", "shut a piece in"),
            Motif::LostTime => ("Losing time", "lost time"),
            Motif::Position => ("Missing a better plan", "missed a better plan"),
            Motif::Shot => ("Allowing a shot", "allowed a shot"),
            Motif::LostMan => ("Losing a man", "lost a piece"),
            Motif::MissedShot => ("Missing a shot", "missed a win of material"),
            Motif::Crowning => ("Letting a man through to crown", "opened the way to the king row"),
            Motif::Ending => ("Misplaying an ending", "misplayed the ending"),
        }
    }
}

/// The verdict on a move that the player tries in place of a fault.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Retry {
    pub is_good: bool,
    /// The percentage points of winning chances that the move loses.
    pub drop: f64,
    /// What is wrong with the move, if it is not good.
    pub reason: Option<String>,
}

/// What the coach says about a move in a coached game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Remark {
    pub kind: RemarkKind,
    pub text: String,
    /// The squares that the text speaks of.
    pub squares: Vec<Square>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RemarkKind {
    /// The move was a mistake or a blunder.
    Mistake,
    /// The opponent's reply has made a new threat.
    Threat,
    Praise,
}
