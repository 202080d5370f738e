//! Playing: describing a position, and starting, opening and acting on a stored game.

use arbiter::{Game, editor, manners};
use engine::Square;
use model::{ApiError, EditedPosition, EditorInput, GameId, Line, Proposal, RefusedMove, Snapshot, Variant};

use crate::blocking::blocking;
use crate::caller::Caller;
use crate::games::{Action, Setup, tidy_name};
use crate::store::ProfileChange;

/// Describes a position, and stores nothing.
pub async fn inspect(line: Line) -> Result<Snapshot, ApiError> {
    blocking(move || Ok(Game::replay(&line)?.snapshot())).await
}

/// Says why no legal move goes from one square to another, or returns `None` if one does.
pub async fn explain_refusal(line: Line, from: Square, to: Square) -> Result<Option<RefusedMove>, ApiError> {
    blocking(move || Ok(Game::replay(&line)?.now().refusal(from, to))).await
}

/// Reads or writes the FEN of the editor's position, and says whether that position is valid.
pub async fn edit_position(variant: Variant, input: EditorInput) -> Result<EditedPosition, ApiError> {
    blocking(move || editor::edit(variant, input)).await
}

pub async fn new_game(caller: &Caller, setup: Setup) -> Result<Snapshot, ApiError> {
    let snapshot = caller.games.create(setup, caller.visitor().clone()).await?;
    adopt_name(caller, &snapshot).await;
    Ok(snapshot)
}

/// Takes the open seat of a game against a friend.
pub async fn join(caller: &Caller, link: GameId, name: Option<String>) -> Result<Snapshot, ApiError> {
    let snapshot = act(caller, link, Action::Join { name }).await?;
    // On a private server, whoever joins may be a friend at one of the owner's browsers.
    if !caller.visitor().is_assumed {
        adopt_name(caller, &snapshot).await;
    }
    Ok(snapshot)
}

/// Saves the name under which the caller plays a friend in their profile, if that has no name. The game has
/// begun already, so a failure is ignored.
async fn adopt_name(caller: &Caller, game: &Snapshot) {
    if let Some(name) = game.friends.as_ref().and(game.own_side()).and_then(|side| game.names[side].clone()) {
        _ = caller.run(move |caller| save_name_if_unset(caller, &name)).await;
    }
}

/// Saves a name in the caller's profile, unless the profile has one.
pub fn save_name_if_unset(caller: &Caller, name: &str) -> Result<(), ApiError> {
    let player = &caller.visitor().player;
    let name = tidy_name(Some(name))?;
    if name.is_some() && caller.store.profile(player)?.name.is_none() {
        caller.store.change_profile(player, ProfileChange { name: Some(name), aliases: None })?;
    }
    Ok(())
}

/// Opens a stored game, which starts its engine and its clock if they were waiting for someone to look.
pub async fn open(caller: &Caller, link: GameId) -> Result<Snapshot, ApiError> {
    let view = caller.games.view(link.clone(), caller.visitor().clone()).await?;
    caller.defer_if_long(&view.record)?;
    caller.run(move |caller| Ok(view.snapshot(&link, caller.visitor()))).await
}

/// Makes an offer to the caller's opponent. The engine answers a draw offer at once, so if the game is still going
/// on in the snapshot, the engine has declined.
pub async fn offer(
    caller: &Caller,
    link: GameId,
    kind: Proposal,
    ply: Option<usize>,
) -> Result<Snapshot, ApiError> {
    let record = caller.games.view(link.clone(), caller.visitor().clone()).await?.record;
    let Some(engine) = record.engine_side().filter(|_| kind == Proposal::Draw) else {
        return act(caller, link, Action::Offer { kind, ply }).await;
    };
    let ply = ply.unwrap_or(record.ply());
    record.require_draw_can_be_offered(caller.visitor(), ply)?;
    if caller.search(move |signals| manners::accepts_draw(&record.game, engine, signals)).await? {
        act(caller, link, Action::DrawWithEngine { ply }).await
    } else {
        open(caller, link).await
    }
}

pub async fn act(caller: &Caller, link: GameId, action: Action) -> Result<Snapshot, ApiError> {
    caller.games.act(link, caller.visitor().clone(), action).await
}
