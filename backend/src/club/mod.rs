//! The club: the people who have joined it, their challenges, and their tournaments.
//!
//! A change takes the clubhouse's editor, checks the request against the club as it is, and stores everything that
//! follows from it in one transaction. So a crash leaves either all of a change or none.

pub mod challenges;
mod director;
pub mod export;
pub mod feeds;
mod games;
pub mod members;
mod rounds;
pub mod tournaments;
mod views;

use model::{ApiError, Club, HeadToHead, Invitation, MemberId, RatingChange, Tally, Tournament};

pub(crate) use director::direct;

use crate::caller::Caller;
use crate::links;
use crate::record::Record;

pub fn club(caller: &Caller) -> Result<Club, ApiError> {
    Ok(views::club(caller, &*caller.clubhouse.state()?))
}

/// The link to the club, or to one of its tournaments.
pub fn link(caller: &Caller, tournament: Option<&str>) -> Result<Invitation, ApiError> {
    let path = match tournament {
        Some(id) => Tournament::path(&caller.clubhouse.state()?.tournament(id)?.tournament.id),
        None => Club::PATH.into(),
    };
    Ok(links::to_page(caller, &path))
}

/// A member's results against each current member whom they have played, the most games first.
pub fn head_to_head(caller: &Caller, id: MemberId) -> Result<Vec<HeadToHead>, ApiError> {
    let state = caller.clubhouse.state()?;
    if !views::can_view_club(&state, caller.visitor()) {
        return Err(members::closed());
    }
    state.current_member(id)?;
    let mut records: Vec<HeadToHead> = Vec::new();
    for result in &state.results {
        let Some(side) = result.members.find(|member| *member == id) else { continue };
        let Ok(opponent) = state.current_member(result.members[!side]) else { continue };
        let known = records
            .iter()
            .position(|record| record.opponent == opponent.name && record.variant == result.variant);
        let place = known.unwrap_or_else(|| {
            records.push(HeadToHead {
                opponent: opponent.name.clone(),
                variant: result.variant,
                tally: Tally::default(),
            });
            records.len() - 1
        });
        records[place].tally.count(side, result.winner);
    }
    records.sort_by_key(|record| std::cmp::Reverse(record.tally.games()));
    Ok(records)
}

/// What a game of the club did to the caller's club rating, if anything.
pub(crate) fn rating_change(caller: &Caller, record: &Record) -> Result<Option<RatingChange>, ApiError> {
    let state = caller.clubhouse.state()?;
    let change =
        state.member_of(caller.visitor()).and_then(|member| state.ratings.change(&record.id, member.id));
    let date = record.date.clone().unwrap_or_default();
    Ok(change.map(|[before, after]| RatingChange { game: Some(record.id.clone()), date, before, after }))
}
