//! Challenges between members.

use model::{ApiError, Challenge, ErrorKind, GameId, MemberId, Occasion, Sides, Terms};

use super::games::{self, Participant};
use crate::caller::Caller;
use crate::players::new_id;
use crate::quota;
use crate::record::Record;

/// The most challenges that one member may have open.
const MAX_OPEN: usize = 3;

/// Challenges one member, or anyone.
pub fn make(caller: &Caller, to: Option<MemberId>, terms: Terms) -> Result<Challenge, ApiError> {
    games::check_terms(terms)?;
    let editor = caller.clubhouse.edit()?;
    let me = editor.state.require_member(caller.visitor())?;
    if to.map(|to| editor.state.current_member(to)).transpose()?.is_some_and(|to| to.id == me.id) {
        return Err(ErrorKind::Invalid.because("You cannot challenge yourself."));
    }
    let is_replaced =
        |old: &Challenge| old.from == me.id && (old.is_declined || (old.to, old.terms) == (to, terms));
    if caller.clubhouse.lobby().challenges().filter(|old| old.from == me.id && !is_replaced(old)).count()
        >= MAX_OPEN
    {
        return Err(ErrorKind::TooMany
            .because(format!("You may have at most {MAX_OPEN} challenges open. Cancel one first.")));
    }
    quota::require_room_for_game(&caller.store, &caller.visitor().player)?;
    caller.spend_new_game()?;
    let challenge =
        Challenge { id: new_id(), from: me.id, from_name: me.name.clone(), to, terms, is_declined: false };
    caller.clubhouse.change_lobby(|lobby| {
        lobby.retain_challenges(|old| !is_replaced(old));
        lobby.add_challenge(challenge.clone());
    });
    Ok(challenge)
}

/// Whether a member may accept a challenge.
pub(super) fn is_open_to(challenge: &Challenge, member: MemberId) -> bool {
    challenge.from != member && !challenge.is_declined && challenge.to.is_none_or(|to| to == member)
}

/// Accepts or declines a challenge, and returns the game if one begins. Declining one's own challenge cancels it.
pub fn answer(caller: &Caller, id: &str, accept: bool) -> Result<Option<GameId>, ApiError> {
    let editor = caller.clubhouse.edit()?;
    let me = editor.state.require_member(caller.visitor())?;
    let is_answerable = |challenge: &&Challenge| {
        challenge.id == id && (challenge.from == me.id || is_open_to(challenge, me.id))
    };
    let challenge = caller.clubhouse.lobby().challenges().find(is_answerable).cloned();
    let gone = || ErrorKind::Conflict.because("That challenge is no longer open.");
    let challenge = challenge.ok_or_else(gone)?;
    if !accept {
        caller.clubhouse.change_lobby(|lobby| {
            lobby.retain_challenges(|open| {
                open.is_declined |= open.id == id && open.to == Some(me.id);
                open.id != id || open.from != me.id
            });
        });
        return Ok(None);
    } else if challenge.from == me.id {
        return Err(ErrorKind::Conflict.because("You cannot accept your own challenge."));
    }

    let challenger = editor.state.current_member(challenge.from)?;
    if let Some(busy) =
        [me, challenger].into_iter().find(|member| editor.state.is_in_tournament_game(member.id))
    {
        return Err(ErrorKind::Conflict.because(format!("{} is playing a tournament game.", busy.name)));
    }
    let members = Sides { white: challenger, black: me };
    let members = if rand::random() { members.swapped() } else { members };
    let participant = |player: &Option<_>| player.clone().map(Participant::Person).ok_or_else(gone);
    let participants =
        Sides { white: participant(&members.white.player)?, black: participant(&members.black.player)? };
    let names = Sides::from_fn(|color| members[color].name.clone());
    let game = games::start(challenge.terms, games::draw_ballot(challenge.terms, &[]));
    let record =
        games::record(game, challenge.terms, &participants, names, Occasion::Challenge).ok_or_else(gone)?;
    // The challenger owns the game, because `make` checked their quota of games.
    let record = Record { player: challenger.player.clone().ok_or_else(gone)?, ..record };
    caller.store.save([&record])?;
    caller.clubhouse.change_lobby(|lobby| {
        lobby.retain_challenges(|open| open.from != me.id && open.from != challenger.id);
    });
    Ok(Some(record.id))
}
