//! The snapshot: everything that the browser needs to draw a game, so that it needs no rules.

use engine::{Color, Square};
use serde::{Deserialize, Serialize};

use crate::{
    Aid, Clocks, Friends, GameId, Gesture, Line, Move, Opening, Outcome, Placement, Player, Sides, Variant,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    /// `None` for a position that is not stored.
    pub id: Option<GameId>,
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
    /// Whether its result counts towards its player's rating, and any help that keeps it from that.
    pub is_rated: bool,
    pub aid: Option<Aid>,
    pub clock: Option<Clocks>,
    /// Only in a game by invitation.
    pub friends: Option<Friends>,
    /// The other tags of an imported game; `None` for one played here.
    pub tags: Option<Vec<(String, String)>>,
    pub notes: Vec<Note>,
    pub opening: Option<Opening>,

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
    /// Why only the pieces in `legal` may move, when a rule compels one of them to.
    pub compulsion: Option<String>,
    /// What the caller may queue while the opponent thinks.
    pub premoves: Vec<Gesture>,

    pub can_undo: bool,
    /// Whether the engine is working on a move.
    pub thinking: bool,
    /// Whether a game between two engines is held.
    pub paused: bool,
    /// Why the engine did not move, if it failed to.
    #[serde(rename = "fault")]
    pub engine_error: Option<String>,
}

impl Snapshot {
    /// A game that ends before both sides have moved does not count towards a rating.
    pub const LEAST_RATED_PLIES: usize = 2;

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

    pub fn can_join(&self) -> bool {
        self.friends.as_ref().is_some_and(|friends| friends.can_join)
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
    /// This and the next field have defaults because drafts that browsers stored with database format 3 lack them.
    #[serde(default)]
    pub variant: Variant,
    #[serde(default)]
    pub numbering: Numbering,
}

impl Start {
    /// The number of the move that is played after `ply` others, and whether it is the first of that number.
    pub fn number_of(&self, ply: usize) -> (u64, bool) {
        let halves = ply + usize::from(self.frame.turn != self.variant.style().first_mover);
        (u64::from(self.move_number) + halves as u64 / 2, halves.is_multiple_of(2))
    }

    /// That move as it stands in a line: `12. e5`, or for the reply `Nf6`, or `12… Nf6` if it `opens` the line.
    pub fn numbered(&self, ply: usize, notation: &str, opens: bool) -> String {
        match self.number_of(ply) {
            (number, true) => format!("{number}.\u{a0}{notation}"),
            (number, false) if opens => format!("{number}…\u{a0}{notation}"),
            _ => notation.into(),
        }
    }

    /// A line of moves that follows `ply` others, with their numbers.
    pub fn numbered_line<'a>(&self, ply: usize, line: impl IntoIterator<Item = &'a String>) -> String {
        let numbered = (ply..).zip(line).map(|(at, notation)| self.numbered(at, notation, at == ply));
        numbered.collect::<Vec<_>>().join(" ")
    }
}

/// The squares in the order of their numbers, from 1. It is empty if they go by file and rank.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Numbering(pub Vec<Square>);

impl Numbering {
    pub fn number(&self, square: Square) -> Option<usize> {
        self.0.iter().position(|&own| own == square).map(|index| index + 1)
    }

    /// What players call a square.
    pub fn name(&self, square: Square) -> String {
        self.number(square).map_or_else(|| square.to_string(), |number| number.to_string())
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
