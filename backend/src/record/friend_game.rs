//! The parts of a record that only a game against a friend has, such as its seats and offers.

use engine::Color;
use model::{GameId, OpenOffer, Player, Proposal, Sides};

use super::clock::Clock;
use crate::players::{PlayerId, Visitor, new_id};

#[derive(Clone, Debug, PartialEq)]
pub struct FriendGame {
    /// The player who holds each seat. `None` is an open seat.
    pub seats: Sides<Option<PlayerId>>,
    /// The browser in which the owner took their seat. On a private server, only that browser plays for them.
    pub owner_browser: Option<PlayerId>,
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
    /// Makes a game in which both seats are open.
    pub fn new(clock: Option<Clock>) -> FriendGame {
        FriendGame {
            seats: Sides::default(),
            owner_browser: None,
            clock,
            watch_id: new_id(),
            offers: Vec::new(),
            declined: None,
            rematch: None,
        }
    }

    /// Gives a visitor a seat. If the owner has the other seat, someone else is at this browser of the
    /// owner's, and sits as the browser's guest.
    pub fn seat(&mut self, color: Color, visitor: &Visitor) {
        if self.seats[!color].as_ref() == Some(&visitor.player) {
            self.seats[color] = Some(visitor.browser.clone());
            return;
        }
        self.seats[color] = Some(visitor.player.clone());
        if visitor.is_owner() {
            self.owner_browser = Some(visitor.browser.clone());
        }
    }

    pub fn players(&self) -> Sides<Player> {
        Sides::from_fn(|color| if self.seats[color].is_some() { Player::Human } else { Player::Open })
    }

    fn seat_held_by(&self, player: &PlayerId) -> Option<Color> {
        self.seats.find(|seat| seat.as_ref() == Some(player))
    }

    /// The side that is the visitor's, whichever browser they play it in.
    pub fn side_of(&self, visitor: &Visitor) -> Option<Color> {
        self.seat_held_by(&visitor.browser).or_else(|| self.seat_held_by(&visitor.player))
    }

    /// The side that the visitor may play in this browser.
    pub fn seat_of(&self, visitor: &Visitor) -> Option<Color> {
        let is_known =
            !visitor.is_assumed || self.owner_browser.as_ref().is_none_or(|own| *own == visitor.browser);
        if is_known { self.side_of(visitor) } else { self.seat_held_by(&visitor.browser) }
    }

    /// Whether the visitor plays against the owner, from a browser that is otherwise the owner's.
    pub fn is_friend_in_owners_browser(&self, visitor: &Visitor) -> bool {
        visitor.ids().filter_map(|id| self.seat_held_by(id)).count() == 2
    }

    /// A draw offer stands through its maker's own move. Any other move ends an offer.
    pub fn record_move(&mut self, mover: Color) {
        self.declined = self.offers.iter().copied().find(|offer| offer.by != mover);
        self.offers.retain(|offer| *offer == OpenOffer { kind: Proposal::Draw, by: mover });
    }
}
