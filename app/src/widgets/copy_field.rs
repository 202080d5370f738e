//! A text field with a button that copies it.

use gloo_timers::future::TimeoutFuture;
use leptos::html::Input;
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
    let is_copied = RwSignal::new(false);
    let select = move || {
        if let Some(field) = field.get() {
            field.select();
        }
    };
    // `navigator.clipboard` is missing on plain HTTP pages, which is how a home network serves the app.
    let copy = move |_| {
        select();
        is_copied.set(document().unchecked_into::<HtmlDocument>().exec_command("copy").unwrap_or(false));
        spawn_for(is_copied, async move {
            TimeoutFuture::new(COPIED_MILLIS).await;
            is_copied.set(false);
        });
    };
    view! {
        <div class="copy">
            <label class="field">
                {label}
                <input type="text" readonly prop:value=text node_ref=field on:focus=move |_| select() />
            </label>
            <button type="button" class="button" aria-live="polite" on:click=copy>
                {live(move || if is_copied.get() { "Copied" } else { "Copy" })}
            </button>
        </div>
    }
}
