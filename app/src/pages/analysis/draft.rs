//! Stores the board as a draft whenever the user changes it.

use leptos::prelude::*;
use model::tree::Purpose;
use model::{Move, Study};

use super::state::AnalysisState;
use crate::drafts::{BoardKey, UnsavedDrafts};
use crate::task::on_change;

/// Stores a draft after each change to the tree, for as long as the board exists.
pub fn save_on_change(state: AnalysisState, board_key: StoredValue<BoardKey>) {
    let unsaved = UnsavedDrafts::current();
    on_change(
        move || state.tree.track(),
        move |(), ()| {
            if state.is_changed.get() {
                let result = state.study_text(Purpose::Notes).result;
                let items = state.tree.read().written(Purpose::Notes, Move::clone);
                unsaved.save(
                    &board_key.read_value(),
                    &Study { items, result: result.unwrap_or_else(|| "*".into()), ..state.study.get() },
                );
            }
        },
    );
}
