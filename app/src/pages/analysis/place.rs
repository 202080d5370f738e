//! Where the reader was on a board.

use engine::Color;
use leptos::prelude::*;
use model::tree::ROOT;

use super::state::AnalysisState;
use crate::tab_storage;
use crate::task::on_change;

/// Returns to the move and the side at which this address was last left.
pub fn keep_place(state: AnalysisState) {
    let key = || format!("hoplite-place {}", window().location().href().unwrap_or_default());
    Effect::new(move || {
        let Some((codes, bottom)) = tab_storage::load::<(Vec<String>, Color)>(&key()) else { return };
        if let Some(node) =
            codes.iter().try_fold(ROOT, |at, code| state.tree.read_untracked().child(at, code))
        {
            state.at.set(node);
            state.bottom.set(bottom);
        }
    });
    on_change(
        move || (state.at.get(), state.bottom.get()),
        move |&(at, bottom), _| {
            let codes: Vec<_> = state.tree.read().moves_to(at).iter().map(|mv| mv.code.clone()).collect();
            tab_storage::store(&key(), &(codes, bottom));
        },
    );
}
