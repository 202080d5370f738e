//! Into the analysis board and out of it: opening, saving, exporting, editing and playing on.

use leptos::html::Dialog;
use leptos::prelude::*;
use leptos_router::NavigateOptions;
use leptos_router::hooks::use_navigate;
use leptos_router::location::Url;
use model::ErrorKind;

use super::desk::Desk;
use super::{PATH, Visit, draft, position_query};
use crate::api;
use crate::play::{NewGame, Origin};
use crate::task::spawn_for;
use crate::widgets::{CopyField, Icon, RulesChoice, Tool};

#[component]
pub fn Files(desk: Desk, subject: StoredValue<String>, reopen: Callback<()>) -> impl IntoView {
    let origin = Memo::new(move |_| {
        let frame = &desk.scene.read().frame;
        Origin { variant: desk.study.read().variant, fen: frame.fen.clone(), turn: frame.turn }
    });
    let query = Signal::derive(move || origin.with(|origin| position_query(origin.variant, &origin.fen)));
    view! {
        <div class="tools">
            <Open desk subject reopen />
            <Save desk subject />
            <Export desk query />
            <a class="tool" href=move || format!("{}{}", crate::editor::PATH, query.get())>{Icon::Pencil.view()}<span>"Set up"</span></a>
            <NewGame origin=Signal::from(origin) />
        </div>
    }
}

#[component]
fn Save(desk: Desk, subject: StoredValue<String>) -> impl IntoView {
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
            {move || if is_saved.get() { Icon::Tick } else { Icon::Download }.view()}
            <span>{move || if is_saved.get() { "Saved" } else { "Save" }}</span>
        </button>
    }
}

#[component]
fn Open(desk: Desk, subject: StoredValue<String>, reopen: Callback<()>) -> impl IntoView {
    let (dialog, navigate) = (NodeRef::<Dialog>::new(), use_navigate());
    let (text, error) = (RwSignal::new(String::new()), RwSignal::new(None::<String>));
    let variant = RwSignal::new(desk.study.read_untracked().variant);
    let close = move || _ = dialog.get().inspect(|dialog| dialog.close());
    let submit = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        let (navigate, text, variant) = (navigate.clone(), text.get().trim().to_owned(), variant.get());
        let is_fen = text.split_whitespace().next().is_none_or(|first| first.matches('/').count() >= 3);
        spawn_for(error, async move {
            let (pgn, fen) =
                if is_fen { (None, Some(text).filter(|text| !text.is_empty())) } else { (Some(text), None) };
            let study = match api::study(None, pgn, Some(variant), fen).await {
                Ok(study) => study,
                Err(refusal) => return error.set(Some(refusal.message)),
            };
            close();
            navigate(&draft::open_on_new_board(&study), Default::default());
        });
    };
    let discard = move |_| {
        draft::discard(&subject.read_value());
        close();
        reopen.run(());
    };
    view! {
        <Tool icon=Icon::Folder label="Open" action=move || _ = dialog.get().map(|dialog| dialog.show_modal()) />
        <dialog class="dialog card" aria-labelledby="open-title" node_ref=dialog>
            <form on:submit=submit>
                <h2 id="open-title">"Open"</h2>
                <label class="field">
                    "A FEN or a PGN"
                    <textarea rows="5" spellcheck="false" placeholder="Leave it empty for the usual start" bind:value=text />
                </label>
                <RulesChoice legend="Rules, unless it is a PGN" variant offered=|variant| variant.style().has_analysis />
                <p class="aside">"Or choose one of " <a href="/games">"your games"</a> "."</p>
                <Show when=move || desk.is_changed.get()>
                    <p class="caution">
                        "The board has changes that are not saved. "
                        <button type="button" class="button" on:click=discard>"Discard them"</button>
                    </p>
                </Show>
                <div role="alert">{move || error.get().map(|message| view! { <p class="notice">{message}</p> })}</div>
                <div class="actions">
                    <button type="button" class="button" on:click=move |_| close()>"Cancel"</button>
                    <button type="submit" class="button primary">"Analyse"</button>
                </div>
            </form>
        </dialog>
    }
}

#[component]
fn Export(desk: Desk, query: Signal<String>) -> impl IntoView {
    let (dialog, pgn, link) =
        (NodeRef::<Dialog>::new(), RwSignal::new(String::new()), RwSignal::new(String::new()));
    let open = move || {
        spawn_for(pgn, async move {
            match futures::try_join!(api::study_pgn(desk.manuscript()), api::origin()) {
                Ok((text, origin)) => {
                    pgn.set(text);
                    link.set(format!("{origin}{PATH}{}", query.get()));
                    _ = dialog.get().map(|dialog| dialog.show_modal());
                }
                Err(error) => desk.complain(&error),
            }
        });
    };
    view! {
        <Tool icon=Icon::Share label="Export" action=open />
        <dialog class="dialog card" aria-labelledby="export-title" node_ref=dialog>
            <form method="dialog">
                <h2 id="export-title">"Export"</h2>
                <CopyField label="A link to this position" text=link />
                <CopyField label="This position as FEN" text=move || desk.scene.read().frame.fen.clone() />
                <label class="field">"Everything as PGN" <textarea rows="7" readonly prop:value=pgn /></label>
                <div class="actions">
                    <a
                        class="button"
                        href=move || format!("data:application/x-chess-pgn;charset=utf-8,{}", Url::escape(&pgn.read()))
                        download="hoplite-analysis.pgn"
                    >
                        "Download PGN"
                    </a>
                    <button class="button primary">"Close"</button>
                </div>
            </form>
        </dialog>
    }
}
