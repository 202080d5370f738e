//! The parts of a record that only a game against a friend has, such as its seats and offers.

use engine::Color;
use model::{GameId, OpenOffer, Player, Proposal, Sides};

use super::clock::Clock;
use crate::players::{BrowserKey, new_id};

#[derive(Clone, Debug, PartialEq)]
pub struct FriendGame {
    /// The browser that holds each seat. `None` is an open seat.
    pub seats: Sides<Option<BrowserKey>>,
    pub clock: Option<Clock>,
    /// A second id, for spectators. It does not give away the game's own id, which can take the open seat.
    pub watch_id: GameId,
    /// The open offers: at most one of each kind, the oldest first.
    pub offers: Vec<OpenOffer>,
    /// The offer that the last change turned down.
    pub declined: Option<OpenOffer>,
    /// The next game, once both players have agreed to it.
    pub rematch: Option<GameId>,
}

impl FriendGame {
    pub fn new(seats: Sides<Option<BrowserKey>>, clock: Option<Clock>) -> FriendGame {
        FriendGame { seats, clock, watch_id: new_id(), offers: Vec::new(), declined: None, rematch: None }
    }

    pub fn players(&self) -> Sides<Player> {
        Sides::from_fn(|color| if self.seats[color].is_some() { Player::Human } else { Player::Open })
    }

    pub fn seat_of(&self, browser: &BrowserKey) -> Option<Color> {
        self.seats.find(|seat| seat.as_ref() == Some(browser))
    }

    /// A draw offer stands through its maker's own move. Any other move ends an offer.
    pub fn record_move(&mut self, mover: Color) {
        self.declined = self.offers.iter().copied().find(|offer| offer.by != mover);
        self.offers.retain(|offer| *offer == OpenOffer { kind: Proposal::Draw, by: mover });
    }
}
