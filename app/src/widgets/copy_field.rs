//! Text fields with a button that copies them.

use gloo_timers::future::TimeoutFuture;
use leptos::html::{Input, Textarea};
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::HtmlDocument;

use crate::flow::live;
use crate::task::spawn_for;

/// How long the button says "Copied".
const COPIED_MILLIS: u32 = 1_500;

/// A read-only field with a "Copy" button.
#[component]
pub fn CopyField(label: &'static str, #[prop(into)] text: Signal<String>) -> impl IntoView {
    let field = NodeRef::<Input>::new();
    let select = Callback::new(move |()| _ = field.get().map(|field| field.select()));
    view! {
        <div class="copy">
            <label class="field">
                {label}
                <input type="text" readonly prop:value=text node_ref=field on:focus=move |_| select.run(()) />
            </label>
            {copy_button("Copy".into(), select)}
        </div>
    }
}

/// A read-only text of several lines in a file format, such as "PGN", with a button that copies it.
#[component]
pub fn CopyText(label: String, format: &'static str, #[prop(into)] text: Signal<String>) -> impl IntoView {
    let field = NodeRef::<Textarea>::new();
    let select = Callback::new(move |()| _ = field.get().map(|field| field.select()));
    view! {
        <div class="copy lines">
            <label class="field">{label}<textarea rows="4" readonly prop:value=text node_ref=field /></label>
            {copy_button(format!("Copy {format}"), select)}
        </div>
    }
}

/// A button that copies whatever `select` selects.
fn copy_button(label: String, select: Callback<()>) -> impl IntoView {
    let is_copied = RwSignal::new(false);
    // `navigator.clipboard` is missing on plain HTTP pages, which is how a home network serves the app.
    let copy = move |_| {
        select.run(());
        is_copied.set(document().unchecked_into::<HtmlDocument>().exec_command("copy").unwrap_or(false));
        spawn_for(is_copied, async move {
            TimeoutFuture::new(COPIED_MILLIS).await;
            is_copied.set(false);
        });
    };
    view! {
        <button type="button" class="button" aria-live="polite" on:click=copy>
            {live(move || if is_copied.get() { "Copied".into() } else { label.clone() })}
        </button>
    }
}
