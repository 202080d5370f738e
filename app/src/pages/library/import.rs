//! The dialog that imports PGN and PDN, pasted or from files.

use leptos::html::Input;
use leptos::prelude::*;
use model::Import;

use super::history::Messages;
use super::uploads::{Job, Uploads};
use crate::flow::{Show, live};
use crate::paths;
use crate::task::on_change;
use crate::widgets::{DialogHandle, Modal};

/// The "Import games" button and its dialog. `notice` is set if files from an earlier visit were never sent.
#[component]
pub fn ImportDialog(
    dialog: DialogHandle,
    on_imported: Callback<()>,
    notice: RwSignal<Option<String>>,
) -> impl IntoView {
    let picker = NodeRef::<Input>::new();
    let uploads = Uploads::of_this_tab;
    let text = RwSignal::new(String::new());
    let keeps_duplicates = RwSignal::new(false);
    let is_busy = RwSignal::new(false);
    let finished = RwSignal::new(0);
    Effect::new(move || {
        is_busy.set(uploads().is_busy());
        let count = uploads().finished();
        if finished.get_untracked() != count {
            finished.set(count);
        }
    });
    Effect::new(move || match uploads().take_dropped().join(", ") {
        names if names.is_empty() => {}
        names => notice.set(Some(format!(
            "These files were not imported, because you left the site before they were sent: {names}."
        ))),
    });
    on_change(
        move || finished.get(),
        move |_, _| {
            // Pasted text stays in the field if it had an error, so that the user can correct it.
            let is_imported_text = |Job { import, .. }: &Job| {
                import.name.is_empty() && import.is_done && import.refused == 0 && !import.is_cancelled
            };
            if uploads().jobs.read().iter().any(is_imported_text) {
                text.set(String::new());
            }
            on_imported.run(());
        },
    );
    let import_text = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        uploads().start(vec![(String::new(), text.get().into())], keeps_duplicates.get());
    };
    let import_files = move |_| {
        let Some((picker, files)) = picker.get().and_then(|picker| Some((picker.clone(), picker.files()?)))
        else {
            return;
        };
        let files = (0..files.length()).filter_map(|index| files.item(index));
        uploads().start(files.map(|file| (file.name(), file.into())).collect(), keeps_duplicates.get());
        picker.set_value("");
    };
    let open = move |_| {
        if !is_busy.get() {
            uploads().jobs.set(Vec::new());
        }
        dialog.open();
    };
    view! {
        <button type="button" class="button primary" on:click=open>{live(move || if is_busy.get() { "Importing…" } else { "Import games" })}</button>
        <Modal dialog title="import-title">
            <form on:submit=import_text>
                <h2 id="import-title">"Import games"</h2>
                <label class="field">
                    "Paste one game or many, as PGN or PDN"
                    <textarea rows="7" required spellcheck="false" placeholder="1. e4 e5 2. Nf3 …" bind:value=text />
                </label>
                <label class="tick">
                    <input type="checkbox" on:change=move |event| keeps_duplicates.set(event_target_checked(&event)) />
                    "Import duplicates"
                </label>
                <label class="field">
                    "Or choose files, also as .zip, .gz or .zst"
                    <input type="file" multiple disabled=is_busy node_ref=picker on:change=import_files />
                </label>
                <div class="reports" role="status">{live(move || uploads().jobs.get().into_iter().map(report).collect_view())}</div>
                <div class="actions">
                    <Show when=is_busy>
                        <button type="button" class="button danger" on:click=move |_| uploads().cancel()>"Cancel import"</button>
                    </Show>
                    <button type="button" class="button" on:click=move |_| dialog.close()>"Close"</button>
                    <button type="submit" class="button primary" disabled=is_busy>"Import"</button>
                </div>
            </form>
        </Modal>
    }
}

fn report(Job { import, failure }: Job) -> impl IntoView {
    let state = match (import.id.is_empty(), &failure) {
        (true, None) => "Waiting to be sent…".into(),
        (true, Some(_)) => "Not imported".into(),
        (false, _) => import.summary(),
    };
    let Import { name, stored, refused, bytes, bytes_read, is_done, is_interrupted, first, messages, .. } =
        import;
    view! {
        <div class="report" class:flawed={refused > 0 || is_interrupted}>
            <p>
                <b>{if name.is_empty() { state } else { format!("{name}: {state}") }}</b>
                {first.filter(|_| stored == 1).map(|id| view! { <a href=paths::game(&id)>"Open it"</a> })}
            </p>
            {(!is_done && failure.is_none()).then(|| view! { <progress aria-label="Import" max=bytes.max(1) value=bytes_read /> })}
            {failure.map(|failure| view! { <p class="notice">{failure}</p> })}
            <Messages messages />
        </div>
    }
}
