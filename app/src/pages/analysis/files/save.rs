//! Storing the board: as notes on its game, or as an analysis of its own.

use leptos::prelude::*;
use model::tree::Purpose;
use model::{ApiError, ErrorKind, Source, StudyText};

use crate::api;
use crate::flow::live;
use crate::pages::analysis::opened::has_fixed_end;
use crate::pages::analysis::state::AnalysisState;
use crate::pages::analysis::whereabouts::Whereabouts;
use crate::task::spawn_for;
use crate::widgets::Icon;

/// Whether what is on the board can be saved with the game or the analysis that it was opened from.
fn can_save_in_place(source: &Source) -> bool {
    source.is_writable || source.notes_revision.is_some()
}

/// Saves the board with the game or analysis that it was opened from, or else as a new analysis. A game can
/// take notes and variations, but a different main line has to be saved as a copy.
async fn store(state: AnalysisState, text: StudyText) -> Result<Source, ApiError> {
    let source = state.study.read().source.clone().filter(can_save_in_place);
    let saved = match source.clone().filter(|source| source.is_analysis || state.is_same_game()) {
        Some(Source { id, notes_revision: Some(revision), .. }) => {
            Some(api::save_notes(id, revision, text.items.clone()).await)
        }
        Some(Source { id, revision, .. }) => {
            Some(api::save_study(Some(id), Some(revision), text.clone()).await)
        }
        None => None,
    };
    let cause = match saved {
        Some(Err(error)) if matches!(error.kind, ErrorKind::Conflict | ErrorKind::NotFound) => {
            "The game was changed elsewhere"
        }
        Some(saved) => return saved,
        None => "The main line differs from the game",
    };
    let copy = api::save_study(None, None, text).await?;
    state.notice.set(source.map(|_| format!("{cause}, so this is saved as a copy.")));
    Ok(copy)
}

/// The "Save" button, which also shows whether there are unsaved changes.
#[component]
pub fn Save(state: AnalysisState, whereabouts: Whereabouts) -> impl IntoView {
    let is_saving = RwSignal::new(false);
    // A line that a link or a review has put on the board is not part of the notes until it is saved.
    let shows_preview = move || state.tree.read()[state.cursor.get()].is_suggested;
    let save = Callback::new(move |()| {
        if shows_preview() {
            state.edit(|_, _| ());
        }
        let study_text = state.study_text(Purpose::Notes);
        let game = state.tree.read().main_line();
        is_saving.set(true);
        spawn_for(is_saving, async move {
            match store(state, study_text.clone()).await {
                Ok(source) => {
                    state.game.set_value(game);
                    // Anything typed meanwhile is still to be saved.
                    let now = state.study_text(Purpose::Notes);
                    state.is_changed.set(now.items != study_text.items || now.tags != study_text.tags);
                    state.study.update(|study| {
                        study.source = Some(source);
                        study.result = study_text.result.unwrap_or_else(|| "*".into());
                    });
                    whereabouts.move_to_saved(&state.id());
                    state.tree.update(|tree| {
                        if has_fixed_end(&state.study.read()) && tree.main_line() == *state.game.read_value()
                        {
                            tree.fix_game(&state.game.read_value());
                        }
                    });
                }
                Err(error) => state.show_error(&error),
            }
            is_saving.set(false);
        });
    });
    let is_saved = Memo::new(move |_| {
        state.study.read().source.as_ref().is_some_and(can_save_in_place)
            && !state.is_changed.get()
            && !shows_preview()
    });
    view! {
        <button
            type="button"
            class="tool"
            class:unsaved=state.is_changed
            aria-live="polite"
            aria-disabled=move || (is_saved.get() || is_saving.get()).then_some("true")
            on:click=move |_| {
                if !is_saved.get() && !is_saving.get() {
                    save.run(());
                }
            }
        >
            {live(move || if is_saved.get() { Icon::Tick } else { Icon::Download }.view())}
            <span>{live(move || if is_saved.get() { "Saved" } else { "Save" })}</span>
        </button>
    }
}
