//! The field in which a move is typed.

use leptos::prelude::*;
use model::Variant;

use crate::widgets::bind_text;

/// A text field for a move. `on_submit` gets the text, and a callback that clears the field if the move is
/// accepted.
#[component]
pub fn MoveEntry(
    #[prop(default = Variant::default().style().move_examples)] examples: &'static str,
    #[prop(into)] on_submit: Callback<(String, Callback<()>)>,
) -> impl IntoView {
    let text = RwSignal::new(String::new());
    let clear = Callback::new(move |()| _ = text.try_set(String::new()));
    let submit = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        let typed = text.get().trim().to_owned();
        if !typed.is_empty() {
            on_submit.run((typed, clear));
        }
    };
    view! {
        <form class="move-entry" method="dialog" on:submit=submit>
            <input
                type="text"
                aria-label="Type a move"
                placeholder="Type a move"
                title=examples
                autocomplete="off"
                autocapitalize="off"
                spellcheck="false"
                enterkeyhint="go"
                node_ref=bind_text(text)
                on:keydown=|event| {
                    if event.key() == "Escape" {
                        _ = event_target::<web_sys::HtmlElement>(&event).blur();
                    }
                }
            />
        </form>
    }
}
