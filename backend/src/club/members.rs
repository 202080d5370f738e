//! Joining and leaving the club, and what its owner may do about members.

use futures::executor::block_on;
use model::{ApiError, Attendance, Club, ErrorKind, Invitation, MemberId, Player};

use crate::caller::Caller;
use crate::clubhouse::ClubState;
use crate::games::tidy_name;
use crate::players::{PlayerId, Visitor, new_secret};
use crate::store::{ClubChange, StoredMember};
use crate::tournament::{Number, Tournament};
use crate::{links, play};

pub(super) fn closed() -> ApiError {
    ErrorKind::Forbidden.because("The club is closed to newcomers. Ask its host to open it.")
}

pub(super) fn required_name(name: &str) -> Result<String, ApiError> {
    tidy_name(Some(name))?
        .ok_or_else(|| ErrorKind::Invalid.because("The name is empty. Type the name that others will see."))
}

pub(super) fn name_taken(name: &str) -> ApiError {
    ErrorKind::Conflict
        .because(format!("The name '{name}' is already taken. Add an initial, or choose another."))
}

fn require_owner(caller: &Caller) -> Result<(), ApiError> {
    if caller.visitor().is_owner() {
        Ok(())
    } else {
        Err(ErrorKind::Forbidden.because("Only the server's owner can do that."))
    }
}

/// The id under which a visitor joins. A private server takes every browser for the owner's, so there each
/// browser joins as itself.
fn joining_id(visitor: &Visitor) -> &PlayerId {
    if visitor.is_assumed { &visitor.browser } else { &visitor.player }
}

/// Returns a newcomer's id, and the change that makes them a member. Someone who comes back gets their old id.
pub(super) fn admit(
    caller: &Caller,
    state: &ClubState,
    name: String,
) -> Result<(MemberId, ClubChange), ApiError> {
    let visitor = caller.visitor();
    if state.is_closed && !visitor.is_owner() {
        return Err(closed());
    } else if state.current_members().count() >= Club::MAX_MEMBERS {
        return Err(ErrorKind::TooMany
            .because(format!("The club is full: it may have at most {} members.", Club::MAX_MEMBERS)));
    }
    caller.spend_new_game()?;
    let next_id = MemberId(state.members.last().map_or(1, |last| last.id.0 + 1));
    let id = state.member_by_player(joining_id(visitor)).map_or(next_id, |place| place.id);
    Ok((id, ClubChange::SaveMember { id, player: Some(joining_id(visitor).clone()), name, has_left: false }))
}

/// A name that no member has: the wanted one, or else that one with a number after it.
pub(super) fn free_name(state: &ClubState, wanted: &str) -> String {
    let stem: String = wanted.chars().take(Player::MAX_NAME_LETTERS - 4).collect();
    let mut names = [wanted.to_owned()].into_iter().chain((2..).map(|number| format!("{stem} {number}")));
    names.find(|name| state.named(name).is_none()).unwrap_or(stem.clone())
}

pub fn join(caller: &Caller, name: &str) -> Result<Club, ApiError> {
    let name = required_name(name)?;
    let editor = caller.clubhouse.edit()?;
    if let Some(member) = editor.state.member_of(caller.visitor()) {
        return Err(
            ErrorKind::Conflict.because(format!("You have already joined the club, as {}.", member.name))
        );
    }
    let (id, change) = admit(caller, &editor.state, name.clone())?;
    if editor.state.named(&name).is_some() {
        return Err(name_taken(&name));
    }
    caller.store.change_club(vec![change])?;
    welcome(caller, id, &name);
    super::club(caller)
}

/// Shows a new member as here, and gives their profile a name if it has none. They have joined already, so a
/// failure is ignored.
pub(super) fn welcome(caller: &Caller, id: MemberId, name: &str) {
    caller.clubhouse.change_lobby(|lobby| lobby.note_visit(id, 0));
    if !caller.visitor().is_assumed {
        _ = play::save_name_if_unset(caller, name);
    }
}

/// The changes that `edit` makes to each unfinished tournament that a member has entered.
fn edit_entries(
    state: &ClubState,
    member: MemberId,
    edit: impl Fn(&mut Tournament, Number),
) -> Vec<ClubChange> {
    let entered = state
        .tournaments
        .iter()
        .filter_map(|stored| Some((&stored.tournament, stored.tournament.number_of(member)?)));
    let save = |(tournament, number): (&Tournament, Number)| {
        let mut tournament = tournament.clone();
        edit(&mut tournament, number);
        ClubChange::SaveTournament(tournament)
    };
    entered.filter(|(tournament, _)| !tournament.is_over()).map(save).collect()
}

pub fn rename(caller: &Caller, id: MemberId, name: &str) -> Result<Club, ApiError> {
    require_owner(caller)?;
    let name = required_name(name)?;
    let editor = caller.clubhouse.edit()?;
    let player = editor.state.current_member(id)?.player.clone();
    let is_taken_in = |tournament: &Tournament| {
        let own = tournament.number_of(id).filter(|_| !tournament.is_over());
        own.is_some() && tournament.is_name_taken(&name) && tournament.named(&name) != own
    };
    if editor.state.named(&name).is_some_and(|other| other.id != id)
        || editor.state.tournaments.iter().any(|stored| is_taken_in(&stored.tournament))
    {
        return Err(name_taken(&name));
    }
    let mut changes = edit_entries(&editor.state, id, |tournament, number| {
        tournament.entrants[number].name.clone_from(&name);
    });
    changes.push(ClubChange::SaveMember { id, player, name, has_left: false });
    caller.store.change_club(changes)?;
    super::club(caller)
}

/// Withdraws a member from their tournaments, and takes them off the club's lists. `player` may come back as them.
fn dismiss(
    caller: &Caller,
    state: &ClubState,
    member: &StoredMember,
    player: Option<PlayerId>,
) -> Result<(), ApiError> {
    let id = member.id;
    let mut changes = edit_entries(state, id, |tournament, number| {
        tournament.set_attendance(number, Attendance::Withdrawn);
    });
    changes.push(ClubChange::SaveMember { id, player, name: member.name.clone(), has_left: true });
    caller.store.change_club(changes)?;
    caller.clubhouse.change_lobby(|lobby| {
        lobby.retain_challenges(|challenge| challenge.from != id && challenge.to != Some(id));
        lobby.forget_seat_secret(id);
    });
    Ok(())
}

/// Removes a member. The owner may remove anyone, and a member may remove themselves.
pub fn remove(caller: &Caller, id: MemberId) -> Result<Club, ApiError> {
    let editor = caller.clubhouse.edit()?;
    if editor.state.member_of(caller.visitor()).is_none_or(|own| own.id != id) {
        require_owner(caller)?;
    }
    let member = editor.state.current_member(id)?;
    dismiss(caller, &editor.state, member, member.player.clone())?;
    super::club(caller)
}

pub fn set_closed(caller: &Caller, is_closed: bool) -> Result<Club, ApiError> {
    require_owner(caller)?;
    caller.store.change_club(vec![ClubChange::SetClosed(is_closed)])?;
    super::club(caller)
}

/// Makes a link with which another browser becomes this member. It replaces the member's last such link.
pub fn seat_link(caller: &Caller, id: MemberId) -> Result<Invitation, ApiError> {
    require_owner(caller)?;
    caller.clubhouse.state()?.current_member(id)?;
    let secret = new_secret();
    let link = links::to_page(caller, &format!("{}?seat={secret}", Club::PATH));
    caller.clubhouse.change_lobby(|lobby| lobby.set_seat_secret(id, secret));
    Ok(link)
}

/// Makes the caller the member whose link has this secret. Only the member's place, their games in the club and their tournaments
/// move. Their library and their notes stay with their old browser.
pub fn take_seat(caller: &Caller, secret: &str) -> Result<Club, ApiError> {
    let editor = caller.clubhouse.edit()?;
    let id = caller.clubhouse.lobby().seat_for(secret).ok_or_else(|| {
        ErrorKind::NotFound
            .because("This link has been used or has lapsed. Ask the club's host for a new one.")
    })?;
    let old = editor.state.current_member(id)?.player.clone();
    let new = joining_id(caller.visitor()).clone();
    if let Some(other) = editor.state.member_by_player(&new).filter(|other| other.id != id) {
        if editor.state.has_played(other.id) {
            return Err(ErrorKind::Conflict.because(format!(
                "This browser has played in the club as {}. Open the link in another browser.",
                other.name
            )));
        }
        // The player has joined again under another name, which they no longer need.
        dismiss(caller, &editor.state, other, None)?;
    }
    if let Some(old) = old.filter(|old| *old != new) {
        // The editor is held meanwhile, so that no round seats the old browser.
        block_on(caller.games.move_seat(old, new))?;
    }
    caller.clubhouse.change_lobby(|lobby| lobby.forget_seat_secret(id));
    super::club(caller)
}
