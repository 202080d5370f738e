//! The snapshot: everything that the browser needs to draw a game, so that it needs no rules.

use engine::{Color, Piece, Square, Variant};
use serde::{Deserialize, Serialize};

use super::{Clocks, Friends, Line, Player, Sides};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    /// `None` for a position that is not stored.
    pub id: Option<String>,
    /// Rises with every change to a stored game, so that a late message can be told from a new one.
    pub revision: u64,
    pub variant: Variant,
    pub white: Player,
    pub black: Player,
    /// The names that people have given.
    pub names: Sides<Option<String>>,
    /// The sides that the caller plays. A spectator has none.
    pub seats: Vec<Color>,
    /// Whether the caller may undo, restart or pause with nobody's consent.
    pub is_host: bool,
    pub clock: Option<Clocks>,
    /// Only in a game by invitation.
    pub friends: Option<Friends>,
    /// The other tags of an imported game; `None` for one played here.
    pub tags: Option<Vec<(String, String)>>,
    pub notes: Vec<Note>,

    pub fen: String,
    /// The number of moves played.
    pub ply: usize,
    pub turn: Color,
    /// The square of the king that is in check.
    pub check: Option<Square>,
    pub pieces: Vec<Placement>,
    pub outcome: Outcome,
    pub winner: Option<Color>,

    pub start: Start,
    pub history: Vec<Move>,
    pub legal: Vec<Move>,
    /// What the caller may queue while the opponent thinks.
    pub premoves: Vec<Gesture>,

    pub can_undo: bool,
    /// Whether the engine is working on a move.
    pub thinking: bool,
    /// Whether a game between two engines is held.
    pub paused: bool,
    /// Why the engine did not move, if it failed to.
    pub fault: Option<String>,
}

impl Snapshot {
    pub fn player(&self, color: Color) -> Player {
        match color {
            Color::White => self.white,
            Color::Black => self.black,
        }
    }

    pub fn is_over(&self) -> bool {
        self.outcome != Outcome::Ongoing
    }

    /// The caller's side, if the caller plays exactly one.
    pub fn own_side(&self) -> Option<Color> {
        if let [side] = self.seats[..] { Some(side) } else { None }
    }

    pub fn open_seat(&self) -> Option<Color> {
        Color::ALL.into_iter().find(|&color| self.player(color) == Player::Open)
    }

    /// The engine helps nobody in a game against a friend until it is over.
    pub fn allows_advice(&self) -> bool {
        self.friends.is_none() || self.seats.is_empty() || self.is_over()
    }

    /// The way from the start to the position after `ply` moves.
    pub fn line(&self, ply: usize) -> Line {
        Line::along(self.variant, &self.start, self.history.iter().take(ply))
    }
}

/// What an imported game says after one move of its main line, or at ply 0 before the first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Note {
    pub ply: usize,
    /// Signs such as `!?`.
    pub glyphs: String,
    /// Comments, and variations in brackets.
    pub text: String,
}

/// The position from which the history is replayed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Start {
    pub pieces: Vec<Placement>,
    pub move_number: u32,
    pub frame: Frame,
}

impl Start {
    /// The number and side of the move that is played after `ply` others.
    pub fn number_of(&self, ply: usize) -> (u64, Color) {
        let halves = ply + self.frame.turn.index();
        (u64::from(self.move_number) + halves as u64 / 2, Color::ALL[halves % 2])
    }

    /// That move as it stands in a line: `12. e5`, or for Black `Nf6`, or `12… Nf6` if it `opens` the line.
    pub fn numbered(&self, ply: usize, notation: &str, opens: bool) -> String {
        match self.number_of(ply) {
            (number, Color::White) => format!("{number}.\u{a0}{notation}"),
            (number, Color::Black) if opens => format!("{number}…\u{a0}{notation}"),
            _ => notation.into(),
        }
    }
}

/// What is known about a position, apart from where the pieces stand.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    pub fen: String,
    pub turn: Color,
    pub check: Option<Square>,
    /// White's lead in material, in pawns.
    pub balance: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Placement {
    pub square: Square,
    pub piece: Piece,
}

/// A move that is legal or was played, with all its consequences.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Move {
    /// UCI notation, such as `e2d2r`.
    pub code: String,
    /// SAN, such as `exd2=R`.
    pub notation: String,
    pub kind: MoveKind,
    pub piece: Piece,
    pub from: Square,
    pub to: Square,
    /// Another square on which the piece may be dropped: the rook's, in castling.
    pub via: Option<Square>,
    /// What the piece turns into.
    pub becomes: Option<Piece>,
    /// What to do to the board, in order.
    pub changes: Vec<Change>,
    pub after: Frame,
}

impl Move {
    pub fn gesture(&self) -> Gesture {
        let Move { kind, from, to, via, becomes, .. } = *self;
        Gesture { code: self.code.clone(), kind, from, to, via, becomes }
    }
}

/// The part of a [`Move`] that a hand performs. A premove has no more than this.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gesture {
    pub code: String,
    pub kind: MoveKind,
    pub from: Square,
    pub to: Square,
    pub via: Option<Square>,
    pub becomes: Option<Piece>,
}

impl Gesture {
    /// One that stands for no legal move, only for two squares.
    pub fn plain(from: Square, to: Square) -> Gesture {
        Gesture { code: String::new(), kind: MoveKind::Move, from, to, via: None, becomes: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum MoveKind {
    Move,
    Capture,
    Castle,
    EnPassant,
    Promotion,
    Sacrifice,
    /// A null move, which only an imported game can have.
    Pass,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Change {
    Remove(Placement),
    Slide { from: Square, to: Square },
    Become(Placement),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    Ongoing,
    Checkmate,
    Stalemate,
    Repetition,
    FiftyMove,
    InsufficientMaterial,
    Resignation,
    /// With no winner if the other side could never have mated.
    Timeout,
    Agreement,
    /// Claimed from a player who left.
    Abandonment,
    /// An imported result that the board does not explain.
    Recorded,
    /// An imported game with no result.
    Unfinished,
}

impl Outcome {
    /// Whether the last position itself ends the game.
    pub fn is_by_the_rules(self) -> bool {
        use Outcome::*;
        matches!(self, Checkmate | Stalemate | Repetition | FiftyMove | InsufficientMaterial)
    }

    /// The result as it is printed, or `None` if there is none.
    pub fn score(self, winner: Option<Color>) -> Option<&'static str> {
        match (self, winner) {
            (Outcome::Ongoing | Outcome::Unfinished, _) => None,
            (_, Some(Color::White)) => Some("1–0"),
            (_, Some(Color::Black)) => Some("0–1"),
            (_, None) => Some("½–½"),
        }
    }
}
