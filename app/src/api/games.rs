//! The server functions for playing games and for the library.

use engine::{Color, Square};
use leptos::server;
use model::{
    Aid, ApiError, Deletion, DeletionPlan, EditedPosition, EditorInput, Filter, GameId, GameList, Import,
    ImportList, Invitation, Move, Odds, Player, Proposal, RefusedMove, Snapshot, TimeControl, Variant,
};

use super::client::Browser;
use super::protocol::JsonApi;
#[cfg(feature = "ssr")]
use super::server::*;

/// Describes a position, and stores nothing. The moves may be codes or in any notation.
#[server(endpoint = "inspect", protocol = JsonApi, client = Browser)]
pub async fn inspect(
    variant: Variant,
    fen: Option<String>,
    moves: Option<Vec<String>>,
) -> Result<Snapshot, ApiError> {
    play::inspect(line(variant, fen, moves)).await
}

/// Says why no legal move goes from one square to another, or returns `None` if one does.
#[server(endpoint = "refusal", protocol = JsonApi, client = Browser)]
pub async fn refusal(
    variant: Variant,
    fen: String,
    from: Square,
    to: Square,
) -> Result<Option<RefusedMove>, ApiError> {
    play::explain_refusal(line(variant, Some(fen), None), from, to).await
}

/// Reads or writes the FEN of the editor's position, which need not be valid.
#[server(endpoint = "edit_position", protocol = JsonApi, client = Browser)]
pub async fn edit_position(variant: Variant, input: EditorInput) -> Result<EditedPosition, ApiError> {
    play::edit_position(variant, input).await
}

/// Returns the move that the engine would play in a position. The game that `id` names becomes unrated.
#[server(endpoint = "hint", protocol = JsonApi, client = Browser)]
pub async fn hint(
    variant: Variant,
    fen: Option<String>,
    moves: Option<Vec<String>>,
    id: Option<GameId>,
) -> Result<Move, ApiError> {
    advice::hint(&caller()?, line(variant, fen, moves), id).await
}

#[server(endpoint = "new_game", protocol = JsonApi, client = Browser)]
pub async fn new_game(
    variant: Variant,
    fen: Option<String>,
    white: Player,
    black: Player,
    clock: Option<TimeControl>,
    name: Option<String>,
    coached: Option<bool>,
    odds: Option<Odds>,
) -> Result<Snapshot, ApiError> {
    let start = line(variant, fen, None);
    let players = model::Sides { white, black };
    play::new_game(&caller()?, Setup { start, players, clock, name, is_coached: coached == Some(true), odds })
        .await
}

#[server(endpoint = "game", protocol = JsonApi, client = Browser)]
pub async fn game(id: GameId) -> Result<Snapshot, ApiError> {
    play::open(&caller()?, id).await
}

/// Plays a move. `ply` is the number of plies that the caller has seen, and the move is refused if the game
/// has another number. With `revision`, the move is also refused if an undo has happened since the caller
/// looked.
#[server(endpoint = "play", protocol = JsonApi, client = Browser)]
pub async fn play(id: GameId, ply: usize, code: String, revision: Option<u64>) -> Result<Snapshot, ApiError> {
    play::act(&caller()?, id, Action::Play { ply, code, revision }).await
}

/// Takes back a person's last move, along with the engine's reply. With `revision`, the request is refused if
/// another undo has happened since the caller looked.
#[server(endpoint = "undo", protocol = JsonApi, client = Browser)]
pub async fn undo(id: GameId, ply: usize, revision: Option<u64>) -> Result<Snapshot, ApiError> {
    play::act(&caller()?, id, Action::Undo { ply, revision }).await
}

/// Erases the game's moves. With `ply`, the request is refused if a person has moved since the caller looked.
#[server(endpoint = "restart", protocol = JsonApi, client = Browser)]
pub async fn restart(id: GameId, ply: Option<usize>) -> Result<Snapshot, ApiError> {
    play::act(&caller()?, id, Action::Restart { ply }).await
}

/// Notes that the player has had help, so that the game is not rated.
#[server(endpoint = "unrate", protocol = JsonApi, client = Browser)]
pub async fn unrate(id: GameId, aid: Aid) -> Result<Snapshot, ApiError> {
    play::act(&caller()?, id, Action::Unrate(aid)).await
}

#[server(endpoint = "resign", protocol = JsonApi, client = Browser)]
pub async fn resign(id: GameId, color: Color) -> Result<Snapshot, ApiError> {
    play::act(&caller()?, id, Action::Resign(color)).await
}

/// Takes up a game that the engine has resigned. The win stands.
#[server(endpoint = "play_on", protocol = JsonApi, client = Browser)]
pub async fn play_on(id: GameId) -> Result<Snapshot, ApiError> {
    play::act(&caller()?, id, Action::PlayOn).await
}

/// Pauses or resumes a game between two engines.
#[server(endpoint = "pause", protocol = JsonApi, client = Browser)]
pub async fn pause(id: GameId, paused: bool) -> Result<Snapshot, ApiError> {
    play::act(&caller()?, id, Action::Pause(paused)).await
}

/// Lets a game between two engines go on by one ply, and then pauses it.
#[server(endpoint = "step", protocol = JsonApi, client = Browser)]
pub async fn step(id: GameId) -> Result<Snapshot, ApiError> {
    play::act(&caller()?, id, Action::Step).await
}

/// Takes the open seat.
#[server(endpoint = "join", protocol = JsonApi, client = Browser)]
pub async fn join(id: GameId, name: Option<String>) -> Result<Snapshot, ApiError> {
    play::join(&caller()?, id, name).await
}

/// On a private server, moves the owner's seat in a game against a friend to this browser.
#[server(endpoint = "take_seat", protocol = JsonApi, client = Browser)]
pub async fn take_seat(id: GameId) -> Result<Snapshot, ApiError> {
    play::act(&caller()?, id, Action::TakeSeat).await
}

/// Offers a draw, a takeback or a rematch. With `ply`, the offer is refused if the game has moved on since
/// the caller looked.
#[server(endpoint = "offer", protocol = JsonApi, client = Browser)]
pub async fn offer(id: GameId, kind: Proposal, ply: Option<usize>) -> Result<Snapshot, ApiError> {
    play::offer(&caller()?, id, kind, ply).await
}

/// Accepts or declines the opponent's offer. Declining one's own offer withdraws it. `ply` works as in
/// [`offer`].
#[server(endpoint = "answer", protocol = JsonApi, client = Browser)]
pub async fn answer(
    id: GameId,
    kind: Proposal,
    accept: bool,
    ply: Option<usize>,
) -> Result<Snapshot, ApiError> {
    play::act(&caller()?, id, Action::Answer { kind, accept, ply }).await
}

/// Ends a timed game whose other player has left, as a win or else as a draw.
#[server(endpoint = "claim", protocol = JsonApi, client = Browser)]
pub async fn claim(id: GameId, draw: Option<bool>) -> Result<Snapshot, ApiError> {
    play::act(&caller()?, id, Action::Claim { as_draw: draw.unwrap_or(false) }).await
}

/// Calls off a game against a friend, with no result: before both have moved or, with no clock, once the friend
/// has left.
#[server(endpoint = "abort", protocol = JsonApi, client = Browser)]
pub async fn abort(id: GameId) -> Result<Snapshot, ApiError> {
    play::act(&caller()?, id, Action::Abort).await
}

/// Returns the game's link. With `watch`, the link is for spectators, and cannot take the open seat.
#[server(name = GetInvitation, endpoint = "invitation", protocol = JsonApi, client = Browser)]
pub async fn invitation(id: GameId, watch: Option<bool>) -> Result<Invitation, ApiError> {
    caller()?.run(move |caller| links::invitation(caller, &id, watch.unwrap_or(false))).await
}

/// Lists one page of the games that match a filter, skipping the first `offset`.
#[server(endpoint = "games", protocol = JsonApi, client = Browser)]
pub async fn games(filter: Option<Filter>, offset: Option<usize>) -> Result<GameList, ApiError> {
    caller()?.run(move |caller| library::list(caller, &filter.unwrap_or_default(), offset.unwrap_or(0))).await
}

#[server(endpoint = "delete", protocol = JsonApi, client = Browser)]
pub async fn delete(id: GameId) -> Result<(), ApiError> {
    library::delete(&caller()?, id).await
}

/// Counts what [`delete_games`] would take for a filter, or [`undo_import`] for an import's id.
#[server(endpoint = "plan_deletion", protocol = JsonApi, client = Browser)]
pub async fn plan_deletion(filter: Option<Filter>, import: Option<String>) -> Result<DeletionPlan, ApiError> {
    caller()?.run(move |caller| library::plan_deletion(caller, filter, import)).await
}

/// Deletes a batch of the games that match a filter. The caller repeats the request until it is done. With
/// `total`, the request is refused unless exactly that many games match.
#[server(endpoint = "delete_games", protocol = JsonApi, client = Browser)]
pub async fn delete_games(filter: Filter, total: Option<usize>) -> Result<Deletion, ApiError> {
    library::delete_matching(&caller()?, filter, total).await
}

/// Deletes a batch of an import's games, like [`delete_games`]. A game is kept if it has been edited or
/// reviewed, or if another import also held it.
#[server(endpoint = "undo_import", protocol = JsonApi, client = Browser)]
pub async fn undo_import(id: String) -> Result<Deletion, ApiError> {
    library::undo_import(&caller()?, id).await
}

/// Lists one page of the caller's imports, skipping the latest `offset`.
#[server(endpoint = "imports", protocol = JsonApi, client = Browser)]
pub async fn imports(offset: Option<usize>) -> Result<ImportList, ApiError> {
    caller()?.run(move |caller| library::imports(caller, offset.unwrap_or(0))).await
}

#[server(endpoint = "import_progress", protocol = JsonApi, client = Browser)]
pub async fn import_progress(id: String) -> Result<Import, ApiError> {
    caller()?.run(move |caller| library::import_progress(caller, &id)).await
}

#[server(endpoint = "cancel_import", protocol = JsonApi, client = Browser)]
pub async fn cancel_import(id: String) -> Result<Import, ApiError> {
    caller()?.run(move |caller| library::cancel_import(caller, &id)).await
}

/// Returns the scheme and host for links: one that works from another device if there is one, and otherwise
/// this computer's.
#[server(endpoint = "origin", protocol = JsonApi, client = Browser)]
pub async fn origin() -> Result<String, ApiError> {
    Ok(caller()?.origin().url)
}
