//! The server functions for the club and its tournaments.

use engine::search::Level;
use leptos::server;
use model::{
    ApiError, Attendance, Challenge, Club, GameId, GameResult, HeadToHead, Invitation, MemberId, System,
    TimeControl, Tournament, Variant,
};

use super::client::Browser;
use super::protocol::JsonApi;
#[cfg(feature = "ssr")]
use super::server::*;

#[server(name = GetClub, endpoint = "club", protocol = JsonApi, client = Browser)]
pub async fn club() -> Result<Club, ApiError> {
    caller()?.run(backend::club::club).await
}

/// Returns the link to the club, or to one of its tournaments.
#[server(endpoint = "club_link", protocol = JsonApi, client = Browser)]
pub async fn club_link(tournament: Option<String>) -> Result<Invitation, ApiError> {
    caller()?.run(move |caller| backend::club::link(caller, tournament.as_deref())).await
}

#[server(endpoint = "join_club", protocol = JsonApi, client = Browser)]
pub async fn join_club(name: String) -> Result<Club, ApiError> {
    caller()?.run(move |caller| members::join(caller, &name)).await
}

#[server(endpoint = "rename_member", protocol = JsonApi, client = Browser)]
pub async fn rename_member(member: MemberId, name: String) -> Result<Club, ApiError> {
    caller()?.run(move |caller| members::rename(caller, member, &name)).await
}

/// Removes a member. The owner may remove anyone, and a member may remove themselves.
#[server(endpoint = "remove_member", protocol = JsonApi, client = Browser)]
pub async fn remove_member(member: MemberId) -> Result<Club, ApiError> {
    caller()?.run(move |caller| members::remove(caller, member)).await
}

/// Closes the club to newcomers, or opens it again.
#[server(endpoint = "close_club", protocol = JsonApi, client = Browser)]
pub async fn close_club(closed: bool) -> Result<Club, ApiError> {
    caller()?.run(move |caller| members::set_closed(caller, closed)).await
}

/// Returns a link with which another browser becomes this member.
#[server(endpoint = "seat_link", protocol = JsonApi, client = Browser)]
pub async fn seat_link(member: MemberId) -> Result<Invitation, ApiError> {
    caller()?.run(move |caller| members::seat_link(caller, member)).await
}

/// Makes the caller the member whose [`seat_link`] has this secret.
#[server(endpoint = "take_back_seat", protocol = JsonApi, client = Browser)]
pub async fn take_back_seat(secret: String) -> Result<Club, ApiError> {
    caller()?.run(move |caller| members::take_seat(caller, &secret)).await
}

#[server(name = GetHeadToHead, endpoint = "head_to_head", protocol = JsonApi, client = Browser)]
pub async fn head_to_head(member: MemberId) -> Result<Vec<HeadToHead>, ApiError> {
    caller()?.run(move |caller| backend::club::head_to_head(caller, member)).await
}

/// Challenges the member `to`, or anyone.
#[server(name = MakeChallenge, endpoint = "challenge", protocol = JsonApi, client = Browser)]
pub async fn challenge(
    to: Option<MemberId>,
    variant: Variant,
    clock: Option<TimeControl>,
    level_start: Option<bool>,
) -> Result<Challenge, ApiError> {
    let terms = model::Terms { variant, clock, level_start: level_start == Some(true) };
    caller()?.run(move |caller| challenges::make(caller, to, terms)).await
}

/// Accepts or declines a challenge, and returns the game if one begins. Declining one's own challenge cancels it.
#[server(endpoint = "answer_challenge", protocol = JsonApi, client = Browser)]
pub async fn answer_challenge(id: String, accept: bool) -> Result<Option<GameId>, ApiError> {
    caller()?.run(move |caller| challenges::answer(caller, &id, accept)).await
}

#[server(endpoint = "new_tournament", protocol = JsonApi, client = Browser)]
pub async fn new_tournament(
    name: String,
    variant: Variant,
    system: System,
    rounds: Option<u32>,
    clock: Option<TimeControl>,
    level_start: Option<bool>,
    pause: Option<u32>,
    first_move: Option<u32>,
    filler: Option<Level>,
    over_the_board: Option<bool>,
) -> Result<Tournament, ApiError> {
    let settings = model::TournamentSettings {
        terms: model::Terms { variant, clock, level_start: level_start == Some(true) },
        system,
        rounds: rounds.unwrap_or(0),
        pause,
        first_move: first_move.unwrap_or(model::TournamentSettings::USUAL_FIRST_MOVE),
        filler,
        over_the_board: over_the_board == Some(true),
    };
    caller()?.run(move |caller| tournaments::create(caller, &name, settings)).await
}

#[server(name = GetTournament, endpoint = "tournament", protocol = JsonApi, client = Browser)]
pub async fn tournament(id: String) -> Result<Tournament, ApiError> {
    caller()?.run(move |caller| tournaments::get(caller, &id)).await
}

/// Enters the caller, who joins the club too. A member need give no name.
#[server(endpoint = "join_tournament", protocol = JsonApi, client = Browser)]
pub async fn join_tournament(id: String, name: Option<String>) -> Result<Tournament, ApiError> {
    caller()?.run(move |caller| tournaments::join(caller, &id, name.as_deref())).await
}

/// Enters a player who has no device, and so plays on a real board.
#[server(endpoint = "add_player", protocol = JsonApi, client = Browser)]
pub async fn add_player(id: String, name: String) -> Result<Tournament, ApiError> {
    caller()?.run(move |caller| tournaments::add_player(caller, &id, &name)).await
}

/// Says whether the caller plays the next round. The organiser may say it for the player with a `name`.
#[server(endpoint = "set_attendance", protocol = JsonApi, client = Browser)]
pub async fn set_attendance(
    id: String,
    attendance: Attendance,
    name: Option<String>,
) -> Result<Tournament, ApiError> {
    caller()?.run(move |caller| tournaments::set_attendance(caller, &id, attendance, name.as_deref())).await
}

/// Changes the number of rounds of a Swiss that has not begun.
#[server(endpoint = "set_rounds", protocol = JsonApi, client = Browser)]
pub async fn set_rounds(id: String, rounds: u32) -> Result<Tournament, ApiError> {
    caller()?.run(move |caller| tournaments::set_rounds(caller, &id, rounds)).await
}

#[server(endpoint = "next_round", protocol = JsonApi, client = Browser)]
pub async fn next_round(id: String) -> Result<Tournament, ApiError> {
    tournaments::next_round(&caller()?, id).await
}

/// Enters or corrects a result. Rounds and boards count from 1.
#[server(endpoint = "set_result", protocol = JsonApi, client = Browser)]
pub async fn set_result(
    id: String,
    round: usize,
    board: usize,
    result: GameResult,
) -> Result<Tournament, ApiError> {
    tournaments::set_result(&caller()?, id, round, board, result).await
}

/// Makes the current round the last.
#[server(endpoint = "end_tournament", protocol = JsonApi, client = Browser)]
pub async fn end_tournament(id: String) -> Result<Tournament, ApiError> {
    caller()?.run(move |caller| tournaments::end(caller, &id)).await
}

#[server(endpoint = "delete_tournament", protocol = JsonApi, client = Browser)]
pub async fn delete_tournament(id: String) -> Result<(), ApiError> {
    caller()?.run(move |caller| tournaments::delete(caller, &id)).await
}
