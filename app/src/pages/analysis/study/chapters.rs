//! The author's dialog: naming the study, and adding, arranging and deleting its chapters.

use engine::Color;
use leptos::prelude::*;
use leptos_router::hooks::use_navigate;
use model::{ApiError, Chapter, ChapterChange, GameId, Study};

use super::LiveStudy;
use crate::arena::NewChapterDialog;
use crate::flow::{For, Show};
use crate::task::spawn_for;
use crate::widgets::{Confirmation, DialogHandle, GuardedButton, Icon, Modal, Tool};
use crate::{api, paths};

/// Sends the author's changes. Each is sent at once, since a name is often still being saved when the next button
/// is pressed.
#[derive(Clone, Copy)]
struct Editor {
    study: LiveStudy,
    error: RwSignal<Option<String>>,
}

impl Editor {
    fn send<T>(
        self,
        request: impl Future<Output = Result<T, ApiError>> + 'static,
        then: impl FnOnce(T) + 'static,
    ) {
        self.error.set(None);
        spawn_for(self.error, async move {
            match request.await {
                Ok(answer) => then(answer),
                Err(error) => self.error.set(Some(error.message)),
            }
        });
    }

    fn change(self, chapter: GameId, change: ChapterChange) {
        self.send(api::change_chapter(chapter, change), move |study| self.study.study.set(study));
    }
}

/// The "Chapters" button and its dialog.
#[component]
pub(super) fn ChaptersDialog(study: LiveStudy) -> impl IntoView {
    let [dialog, new_chapter] = [(); 2].map(|()| DialogHandle::default());
    let editor = Editor { study, error: RwSignal::new(None) };
    let navigate = use_navigate();
    let leave = Callback::new(move |address: String| {
        dialog.close();
        navigate(&address, Default::default());
    });
    let rename = move |event| {
        editor.send(api::rename_study(study.id(), event_target_value(&event)), move |latest| {
            study.study.set(latest);
        });
    };
    let add = move |_| {
        dialog.close();
        new_chapter.open();
    };
    let delete =
        move || editor.send(api::delete_study(study.id()), move |()| leave.run(paths::STUDIES.into()));
    let row = move |id: GameId| view! { <ChapterRow editor id leave /> };
    let variant = untrack(|| study.chapter()).map(|chapter| chapter.variant).unwrap_or_default();
    view! {
        <Tool icon=Icon::List label="Chapters" action=move || dialog.open() />
        <Modal dialog title="chapters-title">
            <div class="form">
                <h2 id="chapters-title">"Chapters"</h2>
                <label class="field">
                    "The study's name"
                    <input type="text" maxlength=Study::MAX_NAME_LETTERS value=study.study.read_untracked().name.clone() on:change=rename />
                </label>
                <ol class="chapter-rows" data-repeats="">
                    <For each=move || Vec::from_iter(study.study.read().chapters.iter().map(|chapter| chapter.id.clone())) key=|id| id.clone() children=row />
                </ol>
                <button type="button" class="button" on:click=add>"New chapter"</button>
                <p class="aside">"In a lesson, pupils find each main-line move for the chapter's side. To explain a wrong move, add it as a variation with a comment."</p>
                <div role="alert">{move || editor.error.get().map(|message| view! { <p class="notice">{message}</p> })}</div>
                <div class="actions buttons">
                    <GuardedButton label="Delete study" question="Delete every chapter?" answer="Yes, delete" on_confirm=delete />
                    <button type="button" class="button primary" on:click=move |_| dialog.close()>"Done"</button>
                </div>
            </div>
        </Modal>
        <NewChapterDialog dialog=new_chapter study=Some(study.id()) variant />
    }
}

/// `leave` closes the dialog and goes to an address.
#[component]
fn ChapterRow(editor: Editor, id: GameId, leave: Callback<String>) -> impl IntoView {
    let study = editor.study;
    let id = StoredValue::new(id);
    let place = Memo::new(move |_| {
        study.study.read().chapters.iter().position(|own| own.id == *id.read_value()).unwrap_or(0)
    });
    let count = move || study.study.read().chapters.len();
    let Chapter { name, side, is_lesson, .. } =
        study.study.read_untracked().chapters[place.get_untracked()].clone();
    let change = move |change: ChapterChange| editor.change(id.get_value(), change);
    let move_to = move |place: usize| change(ChapterChange { place: Some(place), ..Default::default() });
    let is_asking = RwSignal::new(false);
    let delete = move || {
        let is_shown = id.get_value() == study.chapter_id.get_value();
        let address = is_shown.then(|| paths::study(&study.id()));
        // The row goes with its chapter, so this must not read the row's signals afterwards.
        editor.send(api::delete(id.get_value()), move |()| _ = address.map(|address| leave.run(address)));
    };
    let label = move |what: &'static str| move || format!("Chapter {}: {what}", place.get() + 1);
    view! {
        <li>
            <input
                type="text"
                aria-label=label("name")
                maxlength=Study::MAX_NAME_LETTERS
                value=name
                on:change=move |event| change(ChapterChange { name: Some(event_target_value(&event)), ..Default::default() })
            />
            <select aria-label=label("side") on:change=move |event| change(ChapterChange { side: event_target_value(&event).parse().ok(), ..Default::default() })>
                {Color::ALL.map(|own| view! { <option value=own.name() selected=own == side>{own.title()}</option> })}
            </select>
            <label class="tick">
                <input type="checkbox" checked=is_lesson on:change=move |event| change(ChapterChange { is_lesson: Some(event_target_checked(&event)), ..Default::default() }) />
                "Lesson"
            </label>
            <Tool icon=Icon::Up label="Move up" action=move || move_to(place.get() - 1) enabled=move || { place.get() > 0 } />
            <Tool icon=Icon::Down label="Move down" action=move || move_to(place.get() + 1) enabled=move || place.get() + 1 < count() />
            <Tool icon=Icon::Bin label="Delete chapter" action=move || is_asking.set(true) enabled=move || { count() > 1 } />
            <Show when=is_asking>
                <Confirmation question="Delete this chapter?" answer="Yes, delete" on_confirm=delete on_close=move || is_asking.set(false) />
            </Show>
        </li>
    }
}
