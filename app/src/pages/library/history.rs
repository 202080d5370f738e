//! The user's imports, each of which can be undone.

use leptos::prelude::*;
use model::{Import, ImportList};

use super::deletion::{DeletionQuestion, Target};
use crate::flow::{For, Show};
use crate::task::spawn_for;
use crate::widgets::capitalized;
use crate::{api, paths};

/// The collapsible list of recent imports. It starts open if the last one was interrupted.
#[component]
pub fn ImportHistory(
    latest: ImportList,
    notice: RwSignal<Option<String>>,
    refresh: Callback<()>,
) -> impl IntoView {
    let is_interrupted = latest.imports.first()?.is_interrupted;
    let list = RwSignal::new(latest);
    let show_earlier = move |_| {
        spawn_for(list, async move {
            let shown = list.get().imports;
            match api::imports(Some(shown.len())).await {
                Ok(earlier) => list.set(ImportList { imports: [shown, earlier.imports].concat(), ..earlier }),
                Err(error) => notice.set(Some(error.message)),
            }
        });
    };
    let row = move |import: Import| {
        let id = StoredValue::new(import.id.clone());
        let is_asking = RwSignal::new(false);
        let name = if import.name.is_empty() { "Pasted text".into() } else { import.name.clone() };
        view! {
            <li class="report" class:flawed={import.refused > 0 || import.is_interrupted}>
                <p>
                    <a href=format!("{}?import={}", paths::LIBRARY, import.id)><bdi>{name}</bdi></a>
                    {format!(": {}{}", import.summary(), if import.is_done { "" } else { " so far" })}
                </p>
                {import.is_done.then(|| view! { <button type="button" class="button" on:click=move |_| is_asking.set(true)>"Undo import"</button> })}
                <Messages messages=import.messages />
                <Show when=is_asking>
                    <DeletionQuestion target=Target::Import(id.get_value()) notice on_deleted=refresh on_close=move || is_asking.set(false) />
                </Show>
            </li>
        }
    };
    Some(view! {
        <details class="imports" open=is_interrupted>
            <summary>{if is_interrupted { "The last import did not finish" } else { "Recent imports" }}</summary>
            <ol><For each=move || list.get().imports key=|import| import.id.clone() children=row /></ol>
            <Show when=move || list.read().has_more>
                <button type="button" class="button" on:click=show_earlier>"Show earlier imports"</button>
            </Show>
        </details>
    })
}

/// The list of an import's warnings and errors.
#[component]
pub fn Messages(messages: Vec<String>) -> impl IntoView {
    let more = (messages.len() >= Import::MAX_MESSAGES)
        .then(|| "… and more. The command hoplite import lists them all.".into());
    let items =
        messages.iter().map(|text| capitalized(text)).chain(more).map(|text| view! { <li>{text}</li> });
    (!messages.is_empty()).then(|| view! { <ul tabindex="0">{items.collect_view()}</ul> })
}
