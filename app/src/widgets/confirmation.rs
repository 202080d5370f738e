//! An inline request for confirmation.

use leptos::html::Button;
use leptos::prelude::*;

use crate::flow::Show;

use super::focus;

/// Covers a row of buttons with a question, a button labelled `answer` that confirms, and a "No" button.
#[component]
pub fn Confirmation(
    #[prop(into)] question: String,
    answer: &'static str,
    #[prop(into)] on_confirm: Callback<()>,
    #[prop(into)] on_close: Callback<()>,
) -> impl IntoView {
    let opener = StoredValue::new_local(document().active_element());
    let close = move || {
        focus(opener.get_value());
        on_close.run(());
    };
    let cancel = NodeRef::<Button>::new();
    cancel.on_load(|button| request_animation_frame(move || _ = button.focus()));
    view! {
        <div
            class="confirmation"
            role="group"
            aria-label=question.clone()
            on:keydown=move |event| {
                if event.key() == "Escape" {
                    close();
                }
            }
        >
            // The confirming button is placed away from the one that asked, so that a double tap cannot press
            // it.
            <button
                type="button"
                class="button danger"
                on:click=move |_| {
                    on_confirm.run(());
                    close();
                }
            >
                {answer}
            </button>
            <span>{question.clone()}</span>
            <button type="button" class="button" node_ref=cancel on:click=move |_| close()>"No"</button>
        </div>
    }
}

/// A button that asks a question before it acts. The question covers the button's row.
#[component]
pub fn GuardedButton(
    label: &'static str,
    #[prop(into)] question: String,
    answer: &'static str,
    #[prop(into)] on_confirm: Callback<()>,
) -> impl IntoView {
    let is_asking = RwSignal::new(false);
    view! {
        <button type="button" class="button" on:click=move |_| is_asking.set(true)>{label}</button>
        <Show when=is_asking>
            <Confirmation question=question.clone() answer on_confirm on_close=move || is_asking.set(false) />
        </Show>
    }
}
