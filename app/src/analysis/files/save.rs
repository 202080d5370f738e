//! Storing the board as a game in the library.

use leptos::prelude::*;
use leptos_router::NavigateOptions;
use leptos_router::hooks::use_navigate;
use model::ErrorKind;

use crate::analysis::desk::Desk;
use crate::analysis::{PATH, Visit, draft};
use crate::api;
use crate::flow::live;
use crate::task::spawn_for;
use crate::widgets::Icon;

#[component]
pub fn Save(desk: Desk, subject: StoredValue<String>) -> impl IntoView {
    let (navigate, is_saving) = (use_navigate(), RwSignal::new(false));
    let source = Memo::new(move |_| desk.study.read().source.clone().filter(|source| source.is_writable));
    let save = Callback::new(move |()| {
        let (navigate, manuscript, game) =
            (navigate.clone(), desk.manuscript(), desk.tree.read().main_line());
        // An imported game takes notes and variations, but other moves would make it another game.
        let place = source.get().filter(|source| source.is_analysis || desk.is_same_game());
        let (id, revision) = place.map(|source| (source.id, source.revision)).unzip();
        is_saving.set(true);
        spawn_for(is_saving, async move {
            let mut saved = api::save_study(id, revision, manuscript.clone()).await;
            if saved
                .as_ref()
                .is_err_and(|error| matches!(error.kind, ErrorKind::Conflict | ErrorKind::NotFound))
            {
                saved = api::save_study(None, None, manuscript.clone()).await;
                desk.notice.set(Some("The game was changed elsewhere, so this is saved as a copy.".into()));
            }
            match saved {
                Ok(source) => {
                    draft::discard(&subject.read_value());
                    subject.set_value(Visit { id: Some(source.id.clone()), ..Visit::default() }.subject());
                    navigate(
                        &format!("{PATH}/{}", source.id),
                        NavigateOptions { replace: true, scroll: false, ..Default::default() },
                    );
                    // Anything typed meanwhile is still to be saved.
                    desk.is_changed.set(desk.manuscript() != manuscript);
                    desk.game.set_value(game);
                    desk.study.update(|study| {
                        (study.source, study.result) =
                            (Some(source), manuscript.result.unwrap_or_else(|| "*".into()));
                    });
                    desk.tree.notify();
                }
                Err(error) => desk.complain(&error),
            }
            is_saving.set(false);
        });
    });
    let is_saved = Memo::new(move |_| source.read().is_some() && !desk.is_changed.get());
    view! {
        <button
            type="button"
            class="tool"
            class:unsaved=desk.is_changed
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
