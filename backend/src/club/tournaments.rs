//! What players and organisers do to a tournament. Each function returns the tournament as it then is.

use model::{ApiError, Attendance, ErrorKind, GameResult, System, TournamentSettings};

use super::{games, members, rounds, views};
use crate::caller::Caller;
use crate::clubhouse::ClubState;
use crate::games::{require_within, tidy_line};
use crate::players::{Visitor, new_id};
use crate::store::{ClubChange, StoredTournament};
use crate::tournament::{Entrant, EntrantKind, Tournament};

/// The tournaments that one guest may have unfinished, that one guest may have in all, and that all guests may have.
const GUESTS_UNFINISHED: usize = 5;
const GUESTS_TOURNAMENTS: usize = 50;
const ALL_GUESTS_TOURNAMENTS: usize = 200;

type Answer = Result<model::Tournament, ApiError>;

pub fn get(caller: &Caller, id: &str) -> Answer {
    views::tournament(caller, &*caller.clubhouse.state()?, id)
}

pub fn create(caller: &Caller, name: &str, settings: TournamentSettings) -> Answer {
    let name = tidy_line(name, model::Tournament::MAX_NAME_LETTERS)?
        .ok_or_else(|| ErrorKind::Invalid.because("The tournament's name is empty."))?;
    check_settings(settings)?;
    let editor = caller.clubhouse.edit()?;
    if !views::can_view_club(&editor.state, caller.visitor()) {
        return Err(members::closed());
    }
    require_room(caller, &editor.state)?;
    caller.spend_new_game()?;
    let id: String = new_id();
    let tournament = Tournament::new(id.clone(), name, settings);
    caller.store.change_club(vec![ClubChange::AddTournament {
        tournament,
        organiser: caller.visitor().player.clone(),
    }])?;
    get(caller, &id)
}

fn check_settings(settings: TournamentSettings) -> Result<(), ApiError> {
    games::check_terms(settings.terms)?;
    if settings.system == System::Swiss {
        require_within("number of rounds", settings.rounds, TournamentSettings::ROUNDS)?;
    }
    require_within("pause in seconds", settings.pause.unwrap_or(0), TournamentSettings::PAUSES)?;
    require_within(
        "time for the first move in seconds",
        settings.first_move,
        TournamentSettings::FIRST_MOVES,
    )?;
    if settings.over_the_board && settings.filler.is_some() {
        return Err(ErrorKind::Invalid.because("The engine cannot fill a seat at a real board."));
    }
    Ok(())
}

fn require_room(caller: &Caller, state: &ClubState) -> Result<(), ApiError> {
    let of_guests = || state.tournaments.iter().filter(|stored| stored.organiser != *caller.store.owner());
    let own = || of_guests().filter(|stored| stored.organiser == caller.visitor().player);
    let refusal = if caller.visitor().is_owner() {
        return Ok(());
    } else if own().filter(|stored| !stored.tournament.is_over()).count() >= GUESTS_UNFINISHED {
        format!("A guest may run at most {GUESTS_UNFINISHED} tournaments at once. End one first.")
    } else if own().count() >= GUESTS_TOURNAMENTS {
        format!("A guest may keep at most {GUESTS_TOURNAMENTS} tournaments. Delete one first.")
    } else if of_guests().count() >= ALL_GUESTS_TOURNAMENTS {
        format!(
            "All guests together may keep at most {ALL_GUESTS_TOURNAMENTS} tournaments. Ask the host to delete some."
        )
    } else {
        return Ok(());
    };
    Err(ErrorKind::TooMany.because(refusal))
}

pub(super) fn is_organiser(stored: &StoredTournament, visitor: &Visitor) -> bool {
    visitor.is_owner() || stored.organiser == visitor.player
}

/// Returns a tournament, if the caller organises it.
fn require_organiser<'a>(
    caller: &Caller,
    state: &'a ClubState,
    id: &str,
) -> Result<&'a Tournament, ApiError> {
    let stored = state.tournament(id)?;
    if !is_organiser(stored, caller.visitor()) {
        return Err(ErrorKind::Forbidden.because("Only the tournament's organiser can do that."));
    }
    Ok(&stored.tournament)
}

fn require_round_left(tournament: &Tournament) -> Result<(), ApiError> {
    if tournament.is_over() {
        Err(ErrorKind::Conflict.because("The tournament is over."))
    } else if !tournament.takes_entries() {
        Err(ErrorKind::Conflict.because("The tournament's last round has begun."))
    } else {
        Ok(())
    }
}

/// Returns the change that adds an entrant.
fn enter(
    tournament: &Tournament,
    name: String,
    kind: EntrantKind,
    seed: i32,
) -> Result<ClubChange, ApiError> {
    const MOST: usize = model::Tournament::MAX_PLAYERS;
    require_round_left(tournament)?;
    if tournament.is_name_taken(&name) {
        return Err(members::name_taken(&name));
    } else if tournament.entrants.iter().filter(|entrant| !entrant.is_engine()).count() >= MOST {
        return Err(ErrorKind::Conflict
            .because(format!("The tournament is full: it may have at most {MOST} players.")));
    }
    let mut tournament = tournament.clone();
    tournament.entrants.push(Entrant { name, kind, seed, attendance: Attendance::Playing });
    Ok(ClubChange::SaveTournament(tournament))
}

/// Enters the caller, under their name in the club unless they give one. A newcomer joins the club too.
pub fn join(caller: &Caller, id: &str, name: Option<&str>) -> Answer {
    let editor = caller.clubhouse.edit()?;
    let state = &*editor.state;
    let tournament = &state.tournament(id)?.tournament;
    let member = state.member_of(caller.visitor());
    let name =
        members::required_name(name.or(member.map(|member| member.name.as_str())).unwrap_or_default())?;
    let mut changes = Vec::new();
    let member_id = match member {
        Some(member) => member.id,
        None => {
            let (member_id, admission) = members::admit(caller, state, members::free_name(state, &name))?;
            changes.push(admission);
            member_id
        }
    };
    match tournament.number_of(member_id) {
        Some(number) if member.is_some() => {
            let name = &tournament.entrants[number].name;
            return Err(
                ErrorKind::Conflict.because(format!("You have already joined this tournament, as {name}."))
            );
        }
        // Someone who had left the club comes back to their old entry.
        Some(number) => changes.push(with_attendance(tournament, number, Attendance::Playing)?),
        None => {
            let seed = state.rating(member_id, tournament.settings.terms.variant);
            changes.push(enter(tournament, name.clone(), EntrantKind::Member(member_id), seed)?);
        }
    }
    caller.store.change_club(changes)?;
    members::welcome(caller, member_id, &name);
    get(caller, id)
}

/// Enters a player who has no device. The organiser enters their results.
pub fn add_player(caller: &Caller, id: &str, name: &str) -> Answer {
    let editor = caller.clubhouse.edit()?;
    let tournament = require_organiser(caller, &editor.state, id)?;
    caller.store.change_club(vec![enter(
        tournament,
        members::required_name(name)?,
        EntrantKind::Offline,
        0,
    )?])?;
    get(caller, id)
}

fn with_attendance(
    tournament: &Tournament,
    number: usize,
    attendance: Attendance,
) -> Result<ClubChange, ApiError> {
    require_round_left(tournament)?;
    let mut tournament = tournament.clone();
    tournament.set_attendance(number, attendance);
    Ok(ClubChange::SaveTournament(tournament))
}

/// Says whether the caller plays the next round. The organiser may say it for the player with a `name`.
pub fn set_attendance(caller: &Caller, id: &str, attendance: Attendance, name: Option<&str>) -> Answer {
    let editor = caller.clubhouse.edit()?;
    let state = &*editor.state;
    let tournament = &state.tournament(id)?.tournament;
    let number = match name {
        Some(name) => require_organiser(caller, state, id)?
            .named(name)
            .filter(|&number| !tournament.entrants[number].is_engine())
            .ok_or_else(|| {
                ErrorKind::NotFound.because(format!("The tournament has no player named '{name:.40}'."))
            })?,
        None => (state.member_of(caller.visitor()).and_then(|member| tournament.number_of(member.id)))
            .ok_or_else(|| ErrorKind::Conflict.because("You have not joined this tournament."))?,
    };
    if tournament.entrants[number].member().is_some_and(|member| state.current_member(member).is_err()) {
        return Err(ErrorKind::Conflict.because("That player has left the club."));
    }
    caller.store.change_club(vec![with_attendance(tournament, number, attendance)?])?;
    get(caller, id)
}

/// Changes the number of rounds, for when fewer or more people have come than the organiser expected.
pub fn set_rounds(caller: &Caller, id: &str, rounds: u32) -> Answer {
    let editor = caller.clubhouse.edit()?;
    let mut tournament = require_organiser(caller, &editor.state, id)?.clone();
    if !tournament.rounds.is_empty() {
        return Err(ErrorKind::Conflict.because("The number of rounds is fixed once the first has begun."));
    }
    tournament.settings.rounds = rounds;
    check_settings(tournament.settings)?;
    caller.store.change_club(vec![ClubChange::SaveTournament(tournament)])?;
    get(caller, id)
}

pub async fn next_round(caller: &Caller, id: String) -> Answer {
    let paired = id.clone();
    let games = caller.run(move |caller| {
        let editor = caller.clubhouse.edit()?;
        rounds::begin_next(&caller.store, &editor.state, require_organiser(caller, &editor.state, &paired)?)
    });
    rounds::start_games(caller, games.await?).await;
    caller.run(move |caller| get(caller, &id)).await
}

/// Enters or corrects a result. Rounds and boards count from 1. A game that is still being played ends with it.
pub async fn set_result(
    caller: &Caller,
    id: String,
    round: usize,
    board: usize,
    result: GameResult,
) -> Answer {
    let tournament = id.clone();
    let game = caller.run(move |caller| {
        let editor = caller.clubhouse.edit()?;
        let rounds = &require_organiser(caller, &editor.state, &tournament)?.rounds;
        let pairing =
            rounds.get(round.wrapping_sub(1)).and_then(|pairings| pairings.get(board.wrapping_sub(1)));
        let pairing = pairing.filter(|pairing| pairing.black.is_some()).ok_or_else(|| {
            ErrorKind::NotFound.because(format!("Round {round} has no game on board {board}."))
        })?;
        caller.store.change_club(vec![ClubChange::SetResult { tournament, round, board, result }])?;
        Ok(pairing.game.clone().filter(|game| editor.state.games.iter().any(|running| running.id == *game)))
    });
    if let Some(game) = game.await? {
        caller.games.adjudicate(game, result).await?;
    }
    caller.run(move |caller| get(caller, &id)).await
}

/// Makes the current round the last.
pub fn end(caller: &Caller, id: &str) -> Answer {
    let editor = caller.clubhouse.edit()?;
    let tournament = require_organiser(caller, &editor.state, id)?;
    caller.store.change_club(vec![ClubChange::SaveTournament(Tournament {
        is_cut_short: true,
        ..tournament.clone()
    })])?;
    get(caller, id)
}

/// Deletes a tournament. Its games stay in their players' libraries, and its results still count for ratings.
pub fn delete(caller: &Caller, id: &str) -> Result<(), ApiError> {
    let editor = caller.clubhouse.edit()?;
    let tournament = require_organiser(caller, &editor.state, id)?;
    if tournament
        .rounds
        .last()
        .into_iter()
        .flatten()
        .any(|pairing| pairing.is_awaited() && pairing.game.is_some())
    {
        return Err(
            ErrorKind::Conflict.because("A tournament cannot be deleted while its games are being played.")
        );
    }
    Ok(caller.store.change_club(vec![ClubChange::DeleteTournament(id.into())])?)
}
