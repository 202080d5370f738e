//! The copy that an undo, a restart or playing on keeps of a game, so that neither a result nor a player's notes are lost.

use model::ApiError;

use super::Shared;
use super::actions::Action;
use crate::players::Visitor;
use crate::quota::{self, Quota};
use crate::record::Record;
use crate::store::NotesGoTo;

/// What is stored in the same transaction as a change to a game.
#[derive(Default)]
pub enum Companion {
    #[default]
    Nothing,
    Rematch(Record),
    /// The game as it was before the change, under a new id.
    Copy(Record, NotesGoTo),
}

impl Shared {
    /// Decides whether an action must keep a copy of the game as it was `before`.
    pub(super) fn copy_for(
        &self,
        before: &Record,
        action: &Action,
        visitor: &Visitor,
    ) -> Result<Companion, ApiError> {
        let notes = match action {
            Action::Restart { .. }
                if before.has_ending_to_keep() || self.store.notes_bytes(&before.id)? > 0 =>
            {
                NotesGoTo::Copy
            }
            // A replay's first ending has been kept already, and is the only one that counts.
            Action::Undo { .. } | Action::PlayOn if before.has_ending_to_keep() && !before.is_replay => {
                let bytes = self.store.notes_bytes(&before.id)?;
                if Quota::of(&self.store, visitor)?.has_room(bytes) {
                    NotesGoTo::Both
                } else {
                    NotesGoTo::Game
                }
            }
            _ => return Ok(Companion::Nothing),
        };
        quota::require_room_for_game(&self.store, &before.player)?;
        self.limits.new_games.spend(visitor.client)?;
        Ok(Companion::Copy(before.with_new_id(), notes))
    }
}
