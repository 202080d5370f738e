//! The stored club at one moment, and the questions that can be asked of it.

use std::collections::HashSet;
use std::ops::Deref;

use model::{ApiError, ErrorKind, GameId, MemberId, Variant, name_key};

use super::ratings::Ratings;
use crate::players::{PlayerId, Visitor};
use crate::store::{StoredClub, StoredMember, StoredTournament};
use crate::tournament::{Pairing, Tournament};

/// It dereferences to the [`StoredClub`].
pub struct ClubState {
    stored: StoredClub,
    pub ratings: Ratings,
    /// The ids of the tournaments that are over. Every page asks, and for a round robin the answer takes some work.
    finished: HashSet<String>,
}

impl Deref for ClubState {
    type Target = StoredClub;

    fn deref(&self) -> &StoredClub {
        &self.stored
    }
}

impl ClubState {
    pub fn new(stored: StoredClub) -> ClubState {
        let over = stored
            .tournaments
            .iter()
            .map(|stored| &stored.tournament)
            .filter(|tournament| tournament.is_over());
        let finished = over.map(|tournament| tournament.id.clone()).collect();
        ClubState { ratings: Ratings::new(&stored.results), finished, stored }
    }

    pub fn is_over(&self, tournament: &Tournament) -> bool {
        self.finished.contains(&tournament.id)
    }

    /// The members who have not left.
    pub fn current_members(&self) -> impl Iterator<Item = &StoredMember> {
        self.members.iter().filter(|member| !member.has_left)
    }

    /// A player's place in the club, even if they have left it.
    pub fn member_by_player(&self, player: &PlayerId) -> Option<&StoredMember> {
        self.members.iter().find(|member| member.player.as_ref() == Some(player))
    }

    /// The visitor as a member. As with a seat in a game, the browser's own id comes before the owner's.
    pub fn member_of(&self, visitor: &Visitor) -> Option<&StoredMember> {
        [&visitor.browser, &visitor.player]
            .into_iter()
            .filter_map(|id| self.member_by_player(id))
            .find(|member| !member.has_left)
    }

    pub fn require_member(&self, visitor: &Visitor) -> Result<&StoredMember, ApiError> {
        self.member_of(visitor).ok_or_else(|| ErrorKind::Forbidden.because("Join the club first."))
    }

    /// A member by their id, even if they have left.
    pub fn member(&self, id: MemberId) -> Option<&StoredMember> {
        self.members.binary_search_by_key(&id, |member| member.id).ok().map(|place| &self.members[place])
    }

    pub fn current_member(&self, id: MemberId) -> Result<&StoredMember, ApiError> {
        let member = self.member(id).filter(|member| !member.has_left);
        member.ok_or_else(|| {
            ErrorKind::NotFound.because(format!("The club has no member with the id {}.", id.0))
        })
    }

    /// The current member who has this name, whatever its capitals.
    pub fn named(&self, name: &str) -> Option<&StoredMember> {
        self.current_members().find(|member| name_key(&member.name) == name_key(name))
    }

    /// A member's rating, or a newcomer's if they have none yet.
    pub fn rating(&self, member: MemberId, variant: Variant) -> i32 {
        self.ratings.of(member, variant).map_or(Ratings::NEWCOMER, |own| own.rating)
    }

    /// The club's games that a member is playing, the oldest first.
    pub fn games_of(&self, member: MemberId) -> impl Iterator<Item = &GameId> {
        self.games
            .iter()
            .filter(move |game| game.members.find(|own| *own == Some(member)).is_some())
            .map(|game| &game.id)
    }

    pub fn is_in_tournament_game(&self, member: MemberId) -> bool {
        self.games
            .iter()
            .any(|game| game.is_in_tournament && game.members.find(|own| *own == Some(member)).is_some())
    }

    /// Whether a member has a game, a rated result or a place in a tournament's round.
    pub fn has_played(&self, member: MemberId) -> bool {
        let has_been_paired = |tournament: &Tournament| {
            let mut sides = tournament.rounds.iter().flatten().flat_map(Pairing::sides);
            tournament.number_of(member).is_some_and(|own| sides.any(|(_, number)| number == own))
        };
        self.games_of(member).next().is_some()
            || self.results.iter().any(|result| result.members.find(|own| *own == member).is_some())
            || self.tournaments.iter().any(|stored| has_been_paired(&stored.tournament))
    }

    pub fn tournament(&self, id: &str) -> Result<&StoredTournament, ApiError> {
        let found = self.tournaments.iter().find(|stored| stored.tournament.id == id);
        found.ok_or_else(|| {
            ErrorKind::NotFound.because(format!("There is no tournament with the id '{id:.40}'."))
        })
    }
}
