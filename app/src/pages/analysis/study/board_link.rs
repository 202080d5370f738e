//! Keeping the analysis board in step with its study: with saves from another tab, and with the author's board.

use leptos::prelude::*;
use model::{Presentation, Study};

use super::{LiveStudy, StudyBar};
use crate::api;
use crate::flow::{For, Show};
use crate::pages::analysis::state::AnalysisState;
use crate::pages::analysis::whereabouts::Whereabouts;
use crate::task::{on_change, spawn_for};

/// The study's bar, once the board is a chapter. `study` is the one that the board was loaded with.
#[component]
pub fn ChapterBar(state: AnalysisState, study: Option<Study>, whereabouts: Whereabouts) -> impl IntoView {
    let study = RwSignal::new(study);
    // Saving can make the board a new chapter, of this study or of a new one.
    let ids = Memo::new(move |_| (state.study_id(), state.id()));
    on_change(
        move || ids.get(),
        move |(id, _), _| {
            let Some(id) = id.clone() else { return };
            study.set(None);
            spawn_for(study, async move { study.set(api::get_study(id).await.ok()) });
        },
    );
    let bar = move |study: Study| {
        let chapter = untrack(|| state.id());
        let own_chapter = chapter.clone();
        let shown = Signal::derive(move || Presentation {
            chapter: own_chapter.clone(),
            moves: state.codes(),
            side: state.bottom.get(),
        });
        let study = LiveStudy::new(study, chapter, shown);
        take_newer_versions(state, study);
        follow_author(state, study);
        let side = Memo::new(move |_| study.chapter().map(|chapter| chapter.side));
        on_change(move || side.get(), move |side, _| _ = side.map(|side| state.bottom.set(side)));
        let is_behind =
            move || !study.is_author() && state.is_changed.get() && has_newer_version(state, study);
        view! {
            <StudyBar study is_solving=false />
            <Show when=is_behind>
                <p class="caution earlier-version">
                    "The author has changed this chapter, but your own changes are on the board. "
                    <button type="button" class="button" on:click=move |_| whereabouts.discard_changes()>"Discard mine"</button>
                </p>
            </Show>
        }
    };
    view! { <For each=move || study.get() key=|study| study.id.clone() children=bar /> }
}

fn has_newer_version(state: AnalysisState, study: LiveStudy) -> bool {
    study.chapter().map(|chapter| chapter.revision)
        > state.annotated.read().source.as_ref().map(|source| source.revision)
}

/// Loads the chapter again when it has been saved elsewhere, unless the board has changes of its own.
fn take_newer_versions(state: AnalysisState, study: LiveStudy) {
    let own_revision = move || state.annotated.read().source.as_ref().map(|source| source.revision);
    let newer = Memo::new(move |_| {
        let stored = study.chapter().map(|chapter| chapter.revision);
        stored.filter(|_| has_newer_version(state, study) && !state.is_changed.get())
    });
    Effect::new(move || {
        if newer.get().is_some() {
            spawn_for(study.study, async move {
                if let Ok(latest) = api::open_analysis(Some(state.id()), None, None, None, None).await
                    && latest.source.as_ref().map(|source| source.revision) > own_revision()
                    && !state.is_changed.get()
                {
                    state.refresh(latest);
                }
            });
        }
    });
}

/// Shows whichever move the author shows. A move that this board lacks is only previewed.
fn follow_author(state: AnalysisState, study: LiveStudy) {
    let followed =
        Memo::new(move |_| study.followed().filter(|shown| shown.chapter == *study.chapter_id.read_value()));
    Effect::new(move || {
        state.refreshes.track();
        let Some(Presentation { moves, side, .. }) = followed.get() else { return };
        untrack(|| {
            let known = state.tree.read().follow_codes(&moves);
            let rest = moves[state.tree.read()[known].ply..].to_vec();
            state.bottom.set(side);
            state.go_to(known);
            if !rest.is_empty() {
                state.inspect(rest, move |after| {
                    let end = state.tree.write().suggest(state.cursor.get(), &after.history);
                    state.go_to(end);
                });
            }
        });
    });
}
