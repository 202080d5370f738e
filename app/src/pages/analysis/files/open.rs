//! Opening a FEN or a PGN on a new board.

use leptos::prelude::*;
use leptos_router::hooks::use_navigate;

use super::drafts::DraftList;
use crate::arena::{Pasted, study_opener};
use crate::drafts::Drafts;
use crate::flow::{Show, live};
use crate::pages::analysis::state::AnalysisState;
use crate::pages::analysis::whereabouts::Whereabouts;
use crate::task::spawn_for;
use crate::widgets::{DialogHandle, Icon, Modal, RulesChoice, Tool};
use crate::{api, paths};

/// The "Open" button and its dialog, which can also discard the board's unsaved changes.
#[component]
pub fn Open(state: AnalysisState, whereabouts: Whereabouts) -> impl IntoView {
    let drafts = Drafts::current();
    let dialog = DialogHandle::default();
    let navigate = StoredValue::new(use_navigate());
    let text = RwSignal::new(String::new());
    let error = RwSignal::new(None::<String>);
    let variant = RwSignal::new(state.annotated.read_untracked().variant);
    let format = variant.get_untracked().style().format;
    let submit = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        let navigate = navigate.get_value();
        let (pgn, variant, fen) = match Pasted::read(&text.get(), variant.get()) {
            Pasted::Position { variant, fen } => (None, variant, fen),
            Pasted::Games(pgn) => (Some(pgn), variant.get(), None),
        };
        spawn_for(error, async move {
            let annotated = match api::open_analysis(None, pgn, Some(variant), fen, None).await {
                Ok(annotated) => annotated,
                Err(failure) => return error.set(Some(failure.message)),
            };
            let Some(address) = drafts.open_on_new_board(&annotated) else {
                let message =
                    "This browser has no room to keep that game. Import it on the Games page instead.";
                return error.set(Some(message.into()));
            };
            dialog.close();
            navigate(&address, Default::default());
        });
    };
    let open_study = study_opener(dialog);
    let open_as_study = move |_| {
        spawn_for(error, async move {
            let Pasted::Games(pgn) = Pasted::read(&text.get(), variant.get()) else { return };
            match api::import_study(None, pgn).await {
                Ok(study) => open_study.run((study, true)),
                Err(failure) => error.set(Some(failure.message)),
            }
        });
    };
    let has_games = move || matches!(Pasted::read(&text.read(), variant.get()), Pasted::Games(_));
    let discard = move |_| {
        dialog.close();
        whereabouts.discard_changes();
    };
    view! {
        <Tool icon=Icon::Folder label="Open" action=move || dialog.open() />
        <Modal dialog title="open-title">
            <form on:submit=submit>
                <h2 id="open-title">"Open"</h2>
                <label class="field">
                    {format!("A FEN or a {format}")}
                    <textarea rows="5" spellcheck="false" placeholder="Leave it empty for the starting position" bind:value=text />
                </label>
                <RulesChoice legend="Variant, if the text names none" variant />
                <p class="aside">"Or choose one of " <a href=paths::LIBRARY>"your games"</a> " or " <a href=paths::STUDIES>"studies"</a> "."</p>
                <DraftList whereabouts dialog />
                <Show when=move || state.is_changed.get()>
                    <p class="caution">
                        "The board has changes that are not saved. "
                        <button type="button" class="button" on:click=discard>"Discard them"</button>
                    </p>
                </Show>
                <div role="alert">{live(move || error.get().map(|message| view! { <p class="notice">{message}</p> }))}</div>
                <div class="actions">
                    <button type="button" class="button" on:click=move |_| dialog.close()>"Cancel"</button>
                    <Show when=has_games><button type="button" class="button" on:click=open_as_study>"As a study"</button></Show>
                    <button type="submit" class="button primary">"Analyse"</button>
                </div>
            </form>
        </Modal>
    }
}
