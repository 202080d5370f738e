//! Storing the board as a game in the library.

use leptos::prelude::*;
use leptos_router::NavigateOptions;
use leptos_router::hooks::use_navigate;
use model::ErrorKind;

use crate::drafts::{self, Subject};
use crate::flow::live;
use crate::pages::analysis::state::AnalysisState;
use crate::task::spawn_for;
use crate::widgets::Icon;
use crate::{api, paths};

#[component]
pub fn Save(state: AnalysisState, subject: StoredValue<Subject>) -> impl IntoView {
    let (navigate, is_saving) = (use_navigate(), RwSignal::new(false));
    let source = Memo::new(move |_| state.study.read().source.clone().filter(|source| source.is_writable));
    let save = Callback::new(move |()| {
        let (navigate, study_text, game) =
            (navigate.clone(), state.study_text(), state.tree.read().main_line());
        // An imported game takes notes and variations, but other moves would make it another game.
        let place = source.get().filter(|source| source.is_analysis || state.is_same_game());
        let (id, revision) = place.map(|source| (source.id, source.revision)).unzip();
        is_saving.set(true);
        spawn_for(is_saving, async move {
            let mut saved = api::save_study(id, revision, study_text.clone()).await;
            if saved
                .as_ref()
                .is_err_and(|error| matches!(error.kind, ErrorKind::Conflict | ErrorKind::NotFound))
            {
                saved = api::save_study(None, None, study_text.clone()).await;
                state.notice.set(Some("The game was changed elsewhere, so this is saved as a copy.".into()));
            }
            match saved {
                Ok(source) => {
                    drafts::discard(&subject.read_value());
                    subject.set_value(Subject { id: Some(source.id.clone()), ..Subject::default() });
                    navigate(
                        &paths::analysis(&source.id),
                        NavigateOptions { replace: true, scroll: false, ..Default::default() },
                    );
                    // Anything typed meanwhile is still to be saved.
                    state.is_changed.set(state.study_text() != study_text);
                    state.game.set_value(game);
                    state.study.update(|study| {
                        (study.source, study.result) =
                            (Some(source), study_text.result.unwrap_or_else(|| "*".into()));
                    });
                    state.tree.notify();
                }
                Err(error) => state.complain(&error),
            }
            is_saving.set(false);
        });
    });
    let is_saved = Memo::new(move |_| source.read().is_some() && !state.is_changed.get());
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
