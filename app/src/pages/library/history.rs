//! The latest imports, each of which can be undone.

use leptos::prelude::*;
use model::Import;

use super::selection::delete_in_steps;
use crate::flow::Show;
use crate::task::spawn_for;
use crate::widgets::{Confirmation, capitalized};
use crate::{api, paths};

/// The collapsible list of recent imports. It starts open if the last one was interrupted.
#[component]
pub fn ImportHistory(
    imports: Vec<Import>,
    notice: RwSignal<Option<String>>,
    refresh: Callback<()>,
) -> impl IntoView {
    let is_interrupted = imports.first().map(|latest| latest.is_interrupted)?;
    let row = move |import: Import| {
        let id = StoredValue::new(import.id.clone());
        let is_asking = RwSignal::new(false);
        let undo = move || {
            let id = id.get_value();
            spawn_for(notice, async move {
                delete_in_steps(notice, "because you have saved changes to them", |_| {
                    api::undo_import(id.clone())
                })
                .await;
                refresh.run(());
            });
        };
        let name = if import.name.is_empty() { "Pasted text".into() } else { import.name.clone() };
        let question = StoredValue::new(format!("Delete the games from {name}?"));
        view! {
            <li class="report" class:flawed={import.refused > 0 || import.is_interrupted}>
                <p>
                    <a href=format!("{}?import={}", paths::LIBRARY, import.id)><bdi>{name}</bdi></a>
                    {format!(": {}{}", import.summary(), if import.is_done { "" } else { " so far" })}
                </p>
                {import.is_done.then(|| view! { <button type="button" class="button" on:click=move |_| is_asking.set(true)>"Undo import"</button> })}
                <Messages messages=import.messages />
                <Show when=is_asking>
                    <Confirmation question=question.get_value() answer="Yes, delete" on_confirm=undo on_close=move || is_asking.set(false) />
                </Show>
            </li>
        }
    };
    Some(view! {
        <details class="imports" open=is_interrupted>
            <summary>{if is_interrupted { "The last import did not finish" } else { "Recent imports" }}</summary>
            <ol>{imports.into_iter().map(row).collect_view()}</ol>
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
