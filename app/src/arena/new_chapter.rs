//! The dialogs that make a chapter or a study: from a text or a file, and from what is on a board.

use engine::Color;
use leptos::prelude::*;
use leptos_router::hooks::use_navigate;
use model::{ApiError, ChapterChange, GameText, Study, StudySummary, Variant};

use super::Pasted;
use crate::flow::live;
use crate::storage::Storage;
use crate::task::spawn_for;
use crate::widgets::{DialogActions, DialogHandle, Icon, Modal, Requests, RulesChoice, Tool, on_submit};
use crate::{api, paths};

/// The key under which the tab carries an import's remarks to the study's page.
const REMARKS_KEY: &str = "hoplite-study-remarks";

/// Returns what should be said about the import that has just been made, and forgets it.
pub fn take_import_remarks() -> String {
    let remarks = Storage::Tab.load(REMARKS_KEY).unwrap_or_default();
    Storage::Tab.remove(REMARKS_KEY);
    remarks
}

/// Returns a callback that closes a dialog and opens a study: at its last chapter, if it is not a new study.
pub fn study_opener(dialog: DialogHandle) -> Callback<(Study, bool)> {
    let navigate = use_navigate();
    Callback::new(move |(study, is_new): (Study, bool)| {
        dialog.close();
        Storage::Tab.store(REMARKS_KEY, &study.remarks.join(" "));
        let chapter = if is_new { study.chapters.first() } else { study.chapters.last() };
        if let Some(chapter) = chapter {
            navigate(&paths::chapter(&study.id, &chapter.id), Default::default());
        }
    })
}

fn name_field(label: Signal<&'static str>, name: RwSignal<String>) -> impl IntoView {
    view! {
        <label class="field">
            {live(move || label.get())}
            <input type="text" maxlength=Study::MAX_NAME_LETTERS bind:value=name />
        </label>
    }
}

/// Gives the name that the user typed to a new study, or else to the last chapter of an older one.
async fn named(study: Study, is_new: bool, name: String) -> Result<Study, ApiError> {
    let renamed = match study.chapters.last() {
        _ if name.trim().is_empty() => return Ok(study),
        Some(last) if !is_new => {
            api::change_chapter(last.id.clone(), ChapterChange { name: Some(name), ..Default::default() })
                .await
        }
        _ => api::rename_study(study.id, name).await,
    };
    Ok(Study { remarks: study.remarks, ..renamed? })
}

/// Adds chapters to the study with this id or, with none, makes a new study.
#[component]
pub fn NewChapterDialog(dialog: DialogHandle, study: Option<String>, variant: Variant) -> impl IntoView {
    let is_new = study.is_none();
    let study = StoredValue::new(study);
    let requests = Requests::default();
    let [name, text] = [(); 2].map(|()| RwSignal::new(String::new()));
    let variant = RwSignal::new(variant);
    let open = study_opener(dialog);
    let submit = move || {
        requests.send(async move {
            let added = match Pasted::read(&text.get(), variant.get()) {
                Pasted::Games(pgn) => {
                    named(api::import_study(study.get_value(), pgn).await?, is_new, name.get()).await?
                }
                Pasted::Position { variant, fen } => {
                    let text = GameText { variant, fen, tags: Vec::new(), result: None, items: Vec::new() };
                    api::add_chapter(study.get_value(), Some(name.get()), None, text).await?
                }
            };
            open.run((added, is_new));
            Ok(())
        });
    };
    let upload = move |event| {
        let picker = event_target::<web_sys::HtmlInputElement>(&event);
        let Some(file) = picker.files().and_then(|files| files.item(0)) else { return };
        picker.set_value("");
        let query = study.get_value().map(|id| format!("?id={id}")).unwrap_or_default();
        requests.send(async move {
            let added = api::upload(&format!("{}{query}", Study::UPLOAD_PATH), file.into(), None).await?;
            open.run((named(added, is_new, name.get()).await?, is_new));
            Ok(())
        });
    };
    view! {
        <Modal dialog title="new-chapter-title">
            <form on:submit=on_submit(submit)>
                <h2 id="new-chapter-title">{if is_new { "New study" } else { "New chapter" }}</h2>
                {name_field("Name".into(), name)}
                <label class="field">
                    "A FEN, or games as PGN or PDN"
                    <textarea rows="3" spellcheck="false" placeholder="Leave it empty for the starting position" bind:value=text />
                </label>
                <RulesChoice legend="Variant, for a FEN or bare moves" variant />
                <label class="field">"Or a file, such as a lichess study"<input type="file" on:change=upload /></label>
                <p class="aside">
                    "To start from " <a href=paths::LIBRARY>"one of your games"</a> " or " <a href=paths::EDITOR>"the editor"</a>
                    ", press “To study” under the analysis board or beside the editor."
                </p>
                <DialogActions dialog requests label="Create" />
            </form>
        </Modal>
    }
}

/// The button and the dialog that copy what is on a board into a study. `chapter` gives the moves and the side.
#[component]
pub fn AddToStudy(
    #[prop(into)] chapter: Callback<(), (GameText, Color)>,
    #[prop(into, default = true.into())] enabled: Signal<bool>,
) -> impl IntoView {
    let dialog = DialogHandle::default();
    let requests = Requests::default();
    let studies = RwSignal::new(Vec::<StudySummary>::new());
    // The chosen study's id, which is empty for a new study.
    let [chosen, name] = [(); 2].map(|()| RwSignal::new(String::new()));
    let open_dialog = move || {
        dialog.open();
        spawn_for(studies, async move { studies.set(api::list_studies().await.unwrap_or_default()) });
    };
    let open = study_opener(dialog);
    let submit = move || {
        let id = Some(chosen.get()).filter(|id| !id.is_empty());
        let (text, side) = chapter.run(());
        requests.send(async move {
            api::add_chapter(id, Some(name.get()), Some(side), text)
                .await
                .map(|study| open.run((study, false)))
        });
    };
    let options = move || {
        let option = |study: StudySummary| view! { <option selected=study.id == chosen.get_untracked() value=study.id>{study.name}</option> };
        studies.get().into_iter().filter(|study| study.is_author).map(option).collect_view()
    };
    let label =
        Signal::derive(
            move || if chosen.read().is_empty() { "The study's name" } else { "The chapter's name" },
        );
    view! {
        <Tool icon=Icon::Book label="To study" action=open_dialog enabled />
        <Modal dialog title="to-study-title">
            <form on:submit=on_submit(submit)>
                <h2 id="to-study-title">"Add this board to a study"</h2>
                <label class="field">
                    "Study"
                    <select on:change=move |event| chosen.set(event_target_value(&event))>
                        <option value="">"A new study"</option>
                        {live(options)}
                    </select>
                </label>
                {name_field(label, name)}
                <DialogActions dialog requests label="Add" />
            </form>
        </Modal>
    }
}
