//! Games between two people in different browsers: offers and invitations.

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

/// A proposal that one side has made and the other has not yet answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OpenOffer {
    pub kind: Proposal,
    pub by: Color,
}

/// The part of a snapshot that only a game by invitation has.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Friends {
    /// Whether each player has the game open.
    pub present: Sides<bool>,
    /// The unanswered offers, the oldest first. There is at most one of each kind.
    pub offers: Vec<OpenOffer>,

    /// The offer that the last change to the game turned down, by an answer or by a move.
    pub declined: Option<OpenOffer>,
    /// Whether the caller may take the open seat.
    pub can_join: bool,
    /// Whether the caller may call the game off.
    pub can_abort: bool,
    /// The id of the next game, once both have agreed to it.
    pub rematch: Option<GameId>,
    /// The time until the caller may claim the game from an opponent who has left.
    pub claim_in_millis: Option<u32>,
    /// In a game with no clock, the time until the caller may call it off because the opponent has left.
    pub abort_in_millis: Option<u32>,
    /// Whether the caller owns this private server, and may move their seat here from another browser.
    pub can_take_seat: bool,
}

/// Something in a game against a friend that its player should hear about on any page.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct News {
    pub kind: NewsKind,
    pub game: GameId,
    /// The friend's name, if they gave one.
    pub friend: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum NewsKind {
    /// Both seats have been taken, by an invitation or a rematch.
    Begun,
    RematchOffered,
}

/// A link to open on another device, such as a friend's link to a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Invitation {
    pub url: String,
    /// The link as a QR code. It is `None` if the server listens only on this computer.
    pub qr: Option<QrCode>,
}

/// A QR code, ready to draw.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct QrCode {
    /// The number of modules (small squares) along each side.
    pub size: usize,
    /// An SVG path that fills the dark modules.
    pub path: String,
}
