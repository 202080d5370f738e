//! Playing and keeping games.

use engine::Color;
use leptos::prelude::*;
use leptos::server_fn::codec::Json;
use model::{
    Aid, ApiError, Deletion, Filter, GameList, Import, Invitation, Move, Player, Proposal, Snapshot,
    TimeControl, Variant,
};
#[cfg(feature = "ssr")]
use model::{Line, Sides};

use super::client::Browser;
#[cfg(feature = "ssr")]
use crate::service::{Action, Setup, service};

/// Describes a position, and stores nothing. The moves may be codes or in any notation.
#[server(endpoint = "inspect", input = Json, client = Browser)]
pub async fn inspect(
    variant: Variant,
    fen: Option<String>,
    moves: Option<Vec<String>>,
) -> Result<Snapshot, ApiError> {
    service()?.inspect(Line { variant, fen, moves: moves.unwrap_or_default() }).await
}

/// The move that the engine would play in a position.
#[server(endpoint = "hint", input = Json, client = Browser)]
pub async fn hint(
    variant: Variant,
    fen: Option<String>,
    moves: Option<Vec<String>>,
) -> Result<Move, ApiError> {
    service()?.hint(Line { variant, fen, moves: moves.unwrap_or_default() }).await
}

#[server(endpoint = "new_game", input = Json, client = Browser)]
pub async fn new_game(
    variant: Variant,
    fen: Option<String>,
    white: Player,
    black: Player,
    clock: Option<TimeControl>,
    name: Option<String>,
) -> Result<Snapshot, ApiError> {
    let start = Line { variant, fen, moves: Vec::new() };
    service()?.create(Setup { start, players: Sides { white, black }, clock, name }).await
}

#[server(endpoint = "game", input = Json, client = Browser)]
pub async fn game(id: String) -> Result<Snapshot, ApiError> {
    service()?.game(id).await
}

/// Plays a move. `ply` is the number of moves that the caller has seen, so a stale one is refused.
/// With the `revision` that they saw, so is one that an undo has overtaken.
#[server(endpoint = "play", input = Json, client = Browser)]
pub async fn play(id: String, ply: usize, code: String, revision: Option<u64>) -> Result<Snapshot, ApiError> {
    service()?.act(id, Action::Play { ply, code, revision }).await
}

/// Takes back a person's last move, along with the engine's reply.
#[server(endpoint = "undo", input = Json, client = Browser)]
pub async fn undo(id: String, ply: usize) -> Result<Snapshot, ApiError> {
    service()?.act(id, Action::Undo { ply }).await
}

/// Erases the moves. With `ply`, it is refused if a person has moved since the caller looked.
#[server(endpoint = "restart", input = Json, client = Browser)]
pub async fn restart(id: String, ply: Option<usize>) -> Result<Snapshot, ApiError> {
    service()?.act(id, Action::Restart { ply }).await
}

/// Notes that the player has had help, so that the game is not rated.
#[server(endpoint = "unrate", input = Json, client = Browser)]
pub async fn unrate(id: String, aid: Aid) -> Result<Snapshot, ApiError> {
    service()?.act(id, Action::Unrate(aid)).await
}

#[server(endpoint = "resign", input = Json, client = Browser)]
pub async fn resign(id: String, color: Color) -> Result<Snapshot, ApiError> {
    service()?.act(id, Action::Resign(color)).await
}

/// Holds or releases a game between two engines.
#[server(endpoint = "pause", input = Json, client = Browser)]
pub async fn pause(id: String, paused: bool) -> Result<Snapshot, ApiError> {
    service()?.act(id, Action::Pause(paused)).await
}

/// Lets a game between two engines go on by one move, and then holds it.
#[server(endpoint = "step", input = Json, client = Browser)]
pub async fn step(id: String) -> Result<Snapshot, ApiError> {
    service()?.act(id, Action::Step).await
}

/// Takes the open seat.
#[server(endpoint = "join", input = Json, client = Browser)]
pub async fn join(id: String, name: Option<String>) -> Result<Snapshot, ApiError> {
    service()?.act(id, Action::Join { name }).await
}

/// With `ply`, this and an answer are refused if the game has moved on since the caller looked.
#[server(endpoint = "offer", input = Json, client = Browser)]
pub async fn offer(id: String, kind: Proposal, ply: Option<usize>) -> Result<Snapshot, ApiError> {
    service()?.act(id, Action::Offer { kind, ply }).await
}

/// Accepts or declines the opponent's offer. Declining one's own withdraws it.
#[server(endpoint = "answer", input = Json, client = Browser)]
pub async fn answer(
    id: String,
    kind: Proposal,
    accept: bool,
    ply: Option<usize>,
) -> Result<Snapshot, ApiError> {
    service()?.act(id, Action::Answer { kind, accept, ply }).await
}

/// Ends a timed game whose other player has left, as a win or else as a draw.
#[server(endpoint = "claim", input = Json, client = Browser)]
pub async fn claim(id: String, draw: Option<bool>) -> Result<Snapshot, ApiError> {
    service()?.act(id, Action::Claim { as_draw: draw.unwrap_or(false) }).await
}

/// Calls off a game against a friend, with no result, before both have moved.
#[server(endpoint = "abort", input = Json, client = Browser)]
pub async fn abort(id: String) -> Result<Snapshot, ApiError> {
    service()?.act(id, Action::Abort).await
}

/// The game's link, or with `watch` one that cannot take its open seat.
#[server(name = GetInvitation, endpoint = "invitation", input = Json, client = Browser)]
pub async fn invitation(id: String, watch: Option<bool>) -> Result<Invitation, ApiError> {
    service()?.invitation(id, watch.unwrap_or(false)).await
}

#[server(endpoint = "games", input = Json, client = Browser)]
pub async fn games(filter: Option<Filter>, offset: Option<usize>) -> Result<GameList, ApiError> {
    service()?.list(filter.unwrap_or_default(), offset.unwrap_or(0)).await
}

#[server(endpoint = "delete", input = Json, client = Browser)]
pub async fn delete(id: String) -> Result<(), ApiError> {
    service()?.delete(id).await
}

/// Deletes some thousands of the games that match. With `total`, it is refused unless that many do.
#[server(endpoint = "delete_games", input = Json, client = Browser)]
pub async fn delete_games(filter: Filter, total: Option<usize>) -> Result<Deletion, ApiError> {
    service()?.delete_games(filter, total).await
}

/// The same for the games of one import, but for those that have been saved over since.
#[server(endpoint = "undo_import", input = Json, client = Browser)]
pub async fn undo_import(id: String) -> Result<Deletion, ApiError> {
    service()?.undo_import(id).await
}

#[server(endpoint = "import_progress", input = Json, client = Browser)]
pub async fn import_progress(id: String) -> Result<Import, ApiError> {
    service()?.import_progress(id).await
}

#[server(endpoint = "cancel_import", input = Json, client = Browser)]
pub async fn cancel_import(id: String) -> Result<Import, ApiError> {
    service()?.cancel_import(id).await
}

/// The start of an address that works from another device, or else from this one.
#[server(endpoint = "origin", input = Json, client = Browser)]
pub async fn origin() -> Result<String, ApiError> {
    Ok(service()?.origin().await)
}
