//! The messages between the position editor and the server. The server reads and writes every FEN.

use engine::{Color, Square};
use serde::{Deserialize, Serialize};

use crate::{Numbering, Outcome, Placement, Variant};

/// The position that the editor asks the server about.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum EditorInput {
    /// The variant's usual start.
    Start,
    /// Text that the user typed. A FEN of another game than the one asked for switches to that game.
    Fen(String),
    /// The board as the user has edited it.
    Diagram(Diagram),
}

/// A position under construction, which need not be valid.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Diagram {
    pub pieces: Vec<Placement>,
    pub turn: Color,
    /// Every right that the game's positions can have, such as castling. Checkers has none.
    pub rights: Vec<Right>,
    /// The part of the FEN that the board does not show: the en passant square and the counters. The editor
    /// sends this text back unread, and drops it once a piece has been changed.
    pub history: Option<String>,
}

/// Something that a side may still do in a position, which the editor shows as a checkbox.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Right {
    /// The right's name on screen, such as `White O-O`.
    pub label: String,
    pub is_held: bool,
}

/// The server's answer about a position in the editor.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EditedPosition {
    pub variant: Variant,
    pub diagram: Diagram,
    /// The FEN of the diagram as it stands, valid or not.
    pub fen: String,
    pub numbering: Numbering,
    /// The squares on which a piece may stand.
    pub playable_squares: Vec<Square>,
    pub validity: Validity,
}

/// Whether a diagram can be played from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Validity {
    Valid {
        outcome: Outcome,
        /// Whether the board contradicts a right, which a game from this position would therefore not have.
        drops_a_right: bool,
    },
    /// The cause, with no full stop, such as `White has no king`.
    Invalid(String),
}
