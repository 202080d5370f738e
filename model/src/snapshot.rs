//! The snapshot: everything that the browser needs to draw a game, so that it needs no rules.

use engine::{Color, Square};
use serde::{Deserialize, Serialize};

use crate::{
    Clocks, Friends, GameId, Gesture, Line, Move, Occasion, Odds, Opening, Outcome, Placement, Player, Sides,
    Start, TournamentGame, Variant,
};

/// A game or a position as one caller sees it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    /// The game's id, or `None` for a position that is not stored.
    pub id: Option<GameId>,
    /// A number that rises with every change to a stored game, so that a page can ignore a late message.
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
    /// Whether the result counts towards the player's rating.
    pub is_rated: bool,
    /// The help that made the game unrated, if there was any.
    pub aid: Option<Aid>,
    /// The piece that the engine started without.
    pub odds: Option<Odds>,
    pub clock: Option<Clocks>,
    /// The offers and the players' presence. Only a game by invitation has them.
    pub friends: Option<Friends>,
    /// The challenge or the tournament that the game belongs to, if it is a game of the club.
    pub occasion: Option<Occasion>,
    /// In a tournament, the time that the side to move has left for its first move.
    pub first_move_millis: Option<u32>,
    /// The PGN tags of an imported game that no other field holds, or `None` for a game played here.
    pub tags: Option<Vec<(String, String)>>,
    /// The comments and variations of an imported game.
    pub notes: Vec<Note>,
    pub opening: Option<Opening>,

    pub fen: String,
    /// The number of plies played.
    pub ply: usize,
    pub turn: Color,
    /// The square of the king that is in check.
    pub check: Option<Square>,
    pub pieces: Vec<Placement>,
    pub outcome: Outcome,
    pub winner: Option<Color>,

    pub start: Start,
    /// The moves played from `start`.
    pub history: Vec<Move>,
    /// The legal moves in the current position.
    pub legal: Vec<Move>,
    /// A sentence that explains a rule which restricts `legal`, such as a compulsory capture.
    pub compulsion: Option<String>,
    /// The moves that the caller may queue while the opponent thinks.
    pub premoves: Vec<Gesture>,

    pub can_undo: bool,
    /// Whether the engine is working on a move.
    pub thinking: bool,
    /// Whether a game between two engines is paused.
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

    /// The caller's opponent, if the caller plays one side and the engine plays the other.
    pub fn engine_opponent(&self) -> Option<Player> {
        Some(self.player(!self.own_side()?)).filter(|player| player.is_engine())
    }

    /// Whether the engine has resigned to the caller, who may play on to the end.
    pub fn can_play_on(&self) -> bool {
        self.is_host
            && self.outcome == Outcome::Resignation
            && self.engine_opponent().is_some()
            && self.winner == self.own_side()
    }

    pub fn open_seat(&self) -> Option<Color> {
        Color::ALL.into_iter().find(|&color| self.player(color) == Player::Open)
    }

    pub fn can_join(&self) -> bool {
        self.friends.as_ref().is_some_and(|friends| friends.can_join)
    }

    pub fn tournament(&self) -> Option<&TournamentGame> {
        self.occasion.as_ref()?.tournament()
    }

    /// Whether the caller may ask the engine for help. Until a game ends, its players may not if they are both
    /// people, and nobody may in a tournament.
    pub fn allows_advice(&self) -> bool {
        self.is_over() || self.tournament().is_none() && (self.friends.is_none() || self.seats.is_empty())
    }

    /// Returns the line from the start to the position after `ply` plies.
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

/// A kind of help that makes a game unrated.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::Display, strum::EnumString,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Aid {
    Undo,
    Hint,
    /// The evaluation bar, or the analysis board.
    Evaluation,
    /// The coach comments on the moves. This marks a coached game, so it replaces any other aid.
    Coach,
    /// The player went on after the engine resigned. The win has been counted already.
    PlayOn,
}
