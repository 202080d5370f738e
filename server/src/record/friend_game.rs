//! What only a game by invitation has.

use engine::Color;
use model::{OpenOffer, Proposal, Sides};

use crate::access::{ID_LENGTH, Key, random_text};

#[derive(Clone, Debug, PartialEq)]
pub struct FriendGame {
    pub seats: Sides<Option<Key>>,
    /// A second id, for spectators. It does not give away the first, which can take the open seat.
    pub watch_id: String,
    /// At most one of each kind, the oldest first.
    pub offers: Vec<OpenOffer>,
    /// The offer that the last change turned down.
    pub declined: Option<OpenOffer>,
    pub rematch: Option<String>,
}

impl FriendGame {
    pub fn new(seats: Sides<Option<Key>>) -> FriendGame {
        FriendGame {
            seats,
            watch_id: random_text(ID_LENGTH),
            offers: Vec::new(),
            declined: None,
            rematch: None,
        }
    }

    /// A draw offer stands through its maker's own move. Any other move ends an offer.
    pub fn note_move(&mut self, mover: Color) {
        self.declined = self.offers.iter().copied().find(|offer| offer.by != mover);
        self.offers.retain(|offer| *offer == OpenOffer { kind: Proposal::Draw, by: mover });
    }
}
