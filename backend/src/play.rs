//! Playing: describing a position, and starting, opening and acting on a stored game.

use arbiter::{Game, editor};
use model::{ApiError, EditedPosition, EditorInput, GameId, Line, Snapshot, Variant};

use crate::blocking::blocking;
use crate::caller::Caller;
use crate::games::{Action, Setup};

/// Describes a position, and stores nothing.
pub async fn inspect(line: Line) -> Result<Snapshot, ApiError> {
    blocking(move || Ok(Game::replay(&line)?.snapshot())).await
}

/// Reads or writes the FEN of the editor's position, and says whether that position is valid.
pub async fn edit_position(variant: Variant, input: EditorInput) -> Result<EditedPosition, ApiError> {
    blocking(move || editor::edit(variant, input)).await
}

pub async fn new_game(caller: &Caller, setup: Setup) -> Result<Snapshot, ApiError> {
    caller.games.create(setup, caller.visitor().clone()).await
}

/// Opens a stored game, which starts its engine and its clock if they were waiting for someone to look.
pub async fn open(caller: &Caller, link: GameId) -> Result<Snapshot, ApiError> {
    let view = caller.games.view(link.clone(), caller.visitor().clone()).await?;
    caller.defer_if_long(&view.record)?;
    caller.run(move |caller| Ok(view.snapshot(&link, caller.visitor()))).await
}

pub async fn act(caller: &Caller, link: GameId, action: Action) -> Result<Snapshot, ApiError> {
    caller.games.act(link, caller.visitor().clone(), action).await
}
