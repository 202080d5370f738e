//! What only a game by invitation has.

use engine::Color;
use model::{OpenOffer, Proposal, Sides};

use crate::access::Key;

#[derive(Clone, Debug, PartialEq)]
pub struct FriendGame {
    pub seats: Sides<Option<Key>>,
    pub offer: Option<OpenOffer>,
    pub rematch: Option<String>,
}

impl FriendGame {
    pub fn new(seats: Sides<Option<Key>>) -> FriendGame {
        FriendGame { seats, offer: None, rematch: None }
    }

    /// A draw offer stands through its maker's own move. Any other move answers an offer.
    pub fn note_move(&mut self, mover: Color) {
        self.offer.take_if(|offer| *offer != OpenOffer { kind: Proposal::Draw, by: mover });
    }
}
