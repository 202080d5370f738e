//! Importing PGN and PDN, pasted or from files. Files go to the server as bytes, so it can tell their encoding.

use gloo_net::http::Request;
use gloo_timers::future::TimeoutFuture;
use leptos::html::Input;
use leptos::prelude::*;
use model::{ApiError, ErrorKind, Import};
use send_wrapper::SendWrapper;
use wasm_bindgen::JsValue;
use web_sys::{AbortController, AbortSignal};

use crate::api;
use crate::flow::{Show, live};
use crate::paths;
use crate::resource::read_json;
use crate::task::spawn_for;
use crate::widgets::{DialogHandle, Modal, capitalized};

const POLL_MILLIS: u32 = 100;

/// One text or file, and how far it has come.
#[derive(Clone, Default)]
struct Job {
    name: String,
    import: Import,
    failure: Option<String>,
}

#[component]
pub fn ImportDialog(on_imported: Callback<()>) -> impl IntoView {
    let (dialog, picker) = (DialogHandle::default(), NodeRef::<Input>::new());
    let (text, jobs, is_busy) =
        (RwSignal::new(String::new()), RwSignal::new(Vec::<Job>::new()), RwSignal::new(false));
    let cancellation = StoredValue::new(None::<SendWrapper<AbortController>>);
    let run = move |sources: Vec<(String, JsValue)>| {
        cancellation.set_value(AbortController::new().ok().map(SendWrapper::new));
        let Some(signal) = cancellation.get_value().map(|cancellation| cancellation.signal()) else { return };
        jobs.set(Vec::new());
        is_busy.set(true);
        spawn_for(jobs, async move {
            for (index, (name, body)) in sources.into_iter().enumerate().take_while(|_| !signal.aborted()) {
                let is_pasted = body.is_string();
                jobs.write().push(Job { name, ..Job::default() });
                match follow(body, &signal, move |import| jobs.write()[index].import = import).await {
                    // Text with a flaw stays, so that it can be mended.
                    Ok(()) if is_pasted && !signal.aborted() && jobs.read()[index].import.refused == 0 => {
                        text.set(String::new());
                    }
                    Ok(()) => {}
                    Err(error) => jobs.write()[index].failure = Some(error.message),
                }
                on_imported.run(());
            }
            is_busy.set(false);
        });
    };
    let import_text = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        run(vec![(String::new(), text.get().into())]);
    };
    let import_files = move |_| {
        let Some((picker, files)) = picker.get().and_then(|picker| Some((picker.clone(), picker.files()?)))
        else {
            return;
        };
        let files = (0..files.length()).filter_map(|index| files.item(index));
        run(files.map(|file| (file.name(), file.into())).collect());
        picker.set_value("");
    };
    let open = move |_| {
        if !is_busy.get() {
            jobs.set(Vec::new());
        }
        dialog.open();
    };
    view! {
        <button type="button" class="button primary" on:click=open>"Import games"</button>
        <Modal dialog title="import-title">
            <form on:submit=import_text>
                <h2 id="import-title">"Import games"</h2>
                <label class="field">
                    "Paste one game or many, as PGN or PDN"
                    <textarea rows="7" required spellcheck="false" placeholder="1. e4 e5 2. Nf3 …" bind:value=text />
                </label>
                <label class="field">
                    "Or choose files"
                    <input type="file" multiple disabled=is_busy node_ref=picker on:change=import_files />
                </label>
                <div class="reports" role="status">{live(move || jobs.get().into_iter().map(report).collect_view())}</div>
                <div class="actions">
                    <Show when=is_busy>
                        <button type="button" class="button danger" on:click=move |_| cancellation.read_value().iter().for_each(|own| own.abort())>
                            "Cancel import"
                        </button>
                    </Show>
                    <button type="button" class="button" on:click=move |_| dialog.close()>"Close"</button>
                    <button type="submit" class="button primary" disabled=is_busy>"Import"</button>
                </div>
            </form>
        </Modal>
    }
}

/// Sends a text or a file, and reports each step until the server has read it all.
async fn follow(body: JsValue, cancellation: &AbortSignal, show: impl Fn(Import)) -> Result<(), ApiError> {
    let lost = |_| {
        ErrorKind::Unreachable.because(match cancellation.aborted() {
            true => "The import was cancelled.",
            false => "It could not be sent. It may be too large, or the server may be away.",
        })
    };
    let response = Request::post(Import::PATH)
        .abort_signal(Some(cancellation))
        .body(body)
        .map_err(lost)?
        .send()
        .await
        .map_err(lost)?;
    let answer = response.text().await.map_err(lost)?;
    let refusal = |_| {
        let unexplained = |_| {
            ErrorKind::Internal.because(format!("The server answered with the status {}.", response.status()))
        };
        read_json(&answer).unwrap_or_else(unexplained)
    };
    let mut import: Import = read_json(&answer).map_err(refusal)?;
    while !import.is_done {
        TimeoutFuture::new(POLL_MILLIS).await;
        import = match cancellation.aborted() {
            true => api::cancel_import(import.id).await?,
            false => api::import_progress(import.id).await?,
        };
        show(import.clone());
    }
    Ok(())
}

fn report(Job { name, import, failure }: Job) -> impl IntoView {
    let Import { stored, refused, bytes, bytes_read, is_done, .. } = import;
    let counts = match (stored, refused) {
        _ if import.is_cancelled => format!("cancelled, with {stored} imported"),
        (0, 0) if !is_done => "sending…".into(),
        (1, 0) => "1 game imported".into(),
        (_, 0) => format!("{stored} games imported"),
        _ => format!("{stored} imported, {refused} not"),
    };
    let headline = if name.is_empty() { capitalized(&counts) } else { format!("{name}: {counts}") };
    let is_cut_short = import.messages.len() >= Import::MAX_MESSAGES;
    let message = |text: &String| view! { <li>{capitalized(text)}</li> };
    view! {
        <div class="report" class:flawed={refused > 0}>
            {match failure {
                Some(failure) if stored == 0 => view! { <p class="notice">{format!("{name} {failure}")}</p> }.into_any(),
                failure => view! {
                    <p>
                        <b>{headline}</b>
                        {import.first.filter(|_| stored == 1).map(|id| view! { <a href=paths::game(&id)>"Open it"</a> })}
                    </p>
                    {(!is_done && failure.is_none()).then(|| view! { <progress aria-label="Import" max=bytes.max(1) value=bytes_read /> })}
                    {failure.map(|failure| view! { <p class="notice">{failure}</p> })}
                }
                .into_any(),
            }}
            {(!import.messages.is_empty()).then(|| view! {
                <ul tabindex="0">
                    {import.messages.iter().map(message).collect_view()}
                    {is_cut_short.then(|| view! { <li>"… and more. The command hoplite import lists them all."</li> })}
                </ul>
            })}
        </div>
    }
}
