//! A game by invitation: taking the seat, and everything that needs the other player's consent.

use engine::Color;
use model::{ApiError, ErrorKind, OpenOffer, Outcome, Proposal};

use super::actions::{permit, require};
use super::setup;
use crate::players::Visitor;
use crate::record::{Clock, FriendGame, Kind, Record};

impl Record {
    pub(super) fn join(&mut self, visitor: &Visitor, name: Option<&str>) -> Result<(), ApiError> {
        require(self.seats_of(visitor).is_empty(), "You already have a seat in this game.")?;
        let seat = self.friends().and_then(|friends| friends.seats.find(Option::is_none));
        let no_seat =
            || ErrorKind::Conflict.because("There is no free seat in this game, but you can watch.");
        let seat = seat.ok_or_else(no_seat)?;
        self.require_ongoing()?;
        self.names[seat] = setup::tidy_name(name)?;
        if let Some(friends) = self.friends_mut() {
            friends.seat(seat, visitor);
        }
        Ok(())
    }

    /// The owner's seat, if the visitor is the owner of a private server and plays it in another browser.
    pub(super) fn seat_to_take(&self, visitor: &Visitor) -> Option<Color> {
        let friends = self.friends().filter(|friends| friends.seat_of(visitor).is_none())?;
        friends.side_of(visitor).filter(|_| !self.is_over())
    }

    /// Moves the owner's seat to the visitor's browser.
    pub(super) fn take_seat(&mut self, visitor: &Visitor) -> Result<(), ApiError> {
        let seat = self.seat_to_take(visitor);
        permit(seat.is_some(), "You have no seat in this game that another browser holds.")?;
        if let Some((friends, seat)) = self.friends_mut().zip(seat) {
            friends.seat(seat, visitor);
        }
        Ok(())
    }

    /// The offers that can still be answered. An offer of a draw or a takeback lapses when the game ends.
    pub(crate) fn open_offers(&self) -> Vec<OpenOffer> {
        let offers = self.friends().into_iter().flat_map(|friends| friends.offers.iter().copied());
        offers.filter(|offer| (offer.kind == Proposal::Rematch) == self.is_over()).collect()
    }

    fn set_offer(&mut self, kind: Proposal, by: Option<Color>) {
        if let Some(friends) = self.friends_mut() {
            friends.offers.retain(|offer| offer.kind != kind);
            friends.offers.extend(by.map(|by| OpenOffer { kind, by }));
        }
    }

    pub(super) fn offer(&mut self, by: Color, kind: Proposal) -> Result<Option<Record>, ApiError> {
        permit(
            kind == Proposal::Draw || self.tournament().is_none(),
            "A tournament game has no takebacks or rematches.",
        )?;
        // Offering what the opponent has offered accepts it. Takebacks are the exception, as each undoes
        // another move.
        if kind != Proposal::Takeback && self.open_offers().contains(&OpenOffer { kind, by: !by }) {
            return self.answer(by, kind, true);
        }
        if kind == Proposal::Rematch {
            require(self.is_over(), "A rematch can be offered once the game is over.")?;
            require(
                self.friends().is_none_or(|friends| friends.rematch.is_none()),
                "The rematch has already begun.",
            )?;
        } else {
            self.require_ongoing()?;
        }
        let has_moved = self.before_last_move(|color| color == by).is_some();
        require(has_moved || kind != Proposal::Takeback, "You have no move to take back.")?;
        self.set_offer(kind, Some(by));
        Ok(None)
    }

    pub(super) fn answer(
        &mut self,
        side: Color,
        kind: Proposal,
        accept: bool,
    ) -> Result<Option<Record>, ApiError> {
        let offer = self.open_offers().into_iter().find(|offer| offer.kind == kind);
        let maker = offer.map(|offer| offer.by);
        require(maker.is_some(), "That offer is no longer open.")?;
        require(maker != Some(side) || !accept, "You cannot accept your own offer.")?;
        self.set_offer(kind, None);
        match kind {
            _ if !accept => {
                if let Some(friends) = self.friends_mut() {
                    friends.declined = offer.filter(|offer| offer.by != side);
                }
            }
            Proposal::Draw => self.end(Outcome::Agreement, None),
            Proposal::Takeback => {
                // A draw offer was made in a position that is now gone.
                self.set_offer(Proposal::Draw, None);
                self.rewind_to(self.before_last_move(|color| color != side).unwrap_or(self.ply()));
            }
            Proposal::Rematch => return Ok(self.begin_rematch()),
        }
        Ok(None)
    }

    /// Makes the next game, with the colours swapped, and links this game to it.
    fn begin_rematch(&mut self) -> Option<Record> {
        let friends = self.friends()?;
        let clock = friends.clock.as_ref().map(|clock| Clock::new(clock.control));
        let kind = Kind::Friend(FriendGame {
            seats: friends.seats.clone().swapped(),
            owner_browser: friends.owner_browser.clone(),
            ..FriendGame::new(clock)
        });
        let next = Record {
            names: self.names.clone().swapped(),
            occasion: self.occasion.clone(),
            ..Record::new(kind, self.game.position(0).begin(), self.player.clone())
        };
        self.friends_mut()?.rematch = Some(next.id.clone());
        Some(next)
    }

    /// Whether this is an unfinished game between two people, outside a tournament. A tournament needs every
    /// game's result, and lets the clock deal with a player whose phone has dropped out.
    fn is_open_to_abort_or_claim(&self) -> bool {
        !self.is_over() && self.friends().is_some() && self.tournament().is_none()
    }

    pub(super) fn is_abortable(&self) -> bool {
        self.is_open_to_abort_or_claim() && self.ply() < 2
    }

    /// Whether the game can be called off once the opponent has gone, since no clock would ever end it.
    pub(super) fn is_abortable_after_absence(&self) -> bool {
        self.is_open_to_abort_or_claim() && self.clock().is_none() && !self.is_abortable()
    }

    /// Ends the game with no result. Where that needs the opponent to have gone, the live game checks it.
    pub(super) fn abort(&mut self, visitor: &Visitor) -> Result<(), ApiError> {
        permit(!self.seats_of(visitor).is_empty(), "You hold no seat in this game.")?;
        self.require_ongoing()?;
        permit(self.tournament().is_none(), "A tournament game cannot be aborted.")?;
        require(
            self.is_abortable() || self.is_abortable_after_absence(),
            "Only a game against a friend can be aborted, and a timed one only until both have moved.",
        )?;
        self.end(Outcome::Aborted, None);
        Ok(())
    }

    /// Whether staying away can lose the game.
    pub(super) fn is_claimable(&self) -> bool {
        self.is_open_to_abort_or_claim() && self.has_clock_started()
    }

    /// Ends a game that the opponent has left. The live game checks that they have been away for long enough.
    pub(super) fn claim(&mut self, side: Color, as_draw: bool) -> Result<(), ApiError> {
        self.require_ongoing()?;
        permit(
            self.tournament().is_none(),
            "A tournament game cannot be claimed. Wait for your opponent's clock.",
        )?;
        require(
            self.is_claimable(),
            "A game can be claimed only while its clock is running. A game with no clock can be aborted instead.",
        )?;
        if as_draw {
            self.end(Outcome::Abandonment, None);
        } else {
            self.forfeit(Outcome::Abandonment, !side);
        }
        Ok(())
    }
}
