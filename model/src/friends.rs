//! What passes between two people who play from different browsers.

use engine::Color;
use serde::{Deserialize, Serialize};

use crate::{GameId, Sides};

/// Something that needs the other player's consent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Proposal {
    Draw,
    Takeback,
    Rematch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OpenOffer {
    pub kind: Proposal,
    pub by: Color,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Friends {
    /// Whether each player has the game open.
    pub present: Sides<bool>,
    /// At most one of each kind, the oldest first.
    pub offers: Vec<OpenOffer>,

    /// The offer that the last change to the game turned down, by an answer or by a move.
    pub declined: Option<OpenOffer>,
    /// Whether the caller may take the open seat.
    pub can_join: bool,
    /// Whether the caller may call the game off.
    pub can_abort: bool,
    /// The id of the next game, once both have agreed to it.
    pub rematch: Option<GameId>,
    /// How soon the caller may claim the game from an opponent who has left.
    pub claim_in_millis: Option<u32>,
}

/// The way to a game, for someone else.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Invitation {
    pub url: String,
    /// `None` while the server listens on this computer alone, where no other device could use it.
    pub qr: Option<QrCode>,
}

/// A square of `size` modules, and an SVG path that fills the dark ones.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct QrCode {
    pub size: usize,
    pub path: String,
}
