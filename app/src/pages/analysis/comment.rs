//! The text fields of the analysis board: a move's comments, and the name of an analysis.

use leptos::html::Textarea;
use leptos::prelude::*;
use model::tree::{Node, ROOT};
use model::{commands, without_commands};

use super::state::AnalysisState;
use crate::flow::{Show, live};
use crate::task::on_change;
use crate::widgets::{bind_text, is_hydrated};

/// The comment fields for the current move.
#[component]
pub fn Comments(state: AnalysisState) -> impl IntoView {
    // The fields are also rebuilt when a variation is promoted, since the comment before it then moves to
    // after its first move.
    let location = Memo::new(move |_| {
        (state.cursor.get(), state.tree.read().branch_of(state.cursor.get()), state.refreshes.get())
    });
    let fields = move || {
        let (cursor, ..) = location.get();
        let has_preface = !state.tree.read_untracked()[cursor].preface.is_empty();
        let prompt = if cursor == ROOT { "Comment on the position" } else { "Comment on this move" };
        view! {
            {has_preface.then(|| view! { <Field state label="Comment before the move" prompt="Before this move" part=|node| &mut node.preface /> })}
            <Field state label="Comment" prompt part=|node| &mut node.comment />
        }
    };
    view! { <div class="comments">{live(fields)}</div> }
}

/// One comment field. It is created afresh for each move, and `part` selects the comment that it edits.
#[component]
fn Field(
    state: AnalysisState,
    label: &'static str,
    prompt: &'static str,
    part: fn(&mut Node) -> &mut String,
) -> impl IntoView {
    let text = part(&mut state.tree.read_untracked()[state.cursor.get_untracked()].clone()).clone();
    // PGN commands, such as a clock time or an arrow, stay in the comment but are hidden from the user.
    let write = move |comment: &mut String, typed: String| *comment = commands(comment) + typed.trim();
    let shown = without_commands(&text);
    let field = NodeRef::<Textarea>::new();
    field.on_load(move |field| field.set_value(&shown));
    let is_ready = is_hydrated();
    view! {
        <textarea
            rows="1"
            aria-label=label
            placeholder=prompt
            readonly=move || !is_ready.get()
            node_ref=field
            on:input=move |event| state.edit(|tree, cursor| write(part(&mut tree[cursor]), event_target_value(&event)))
            on:keydown=|event| {
                if event.key() == "Escape" || event.key() == "Enter" && !event.shift_key() {
                    event.prevent_default();
                    _ = event_target::<web_sys::HtmlElement>(&event).blur();
                }
            }
        />
    }
}

/// PGN has no tag for a name, and other programs show the event as a game's title.
const NAME_TAG: &str = "Event";

/// The field that names an analysis before it is saved.
#[component]
pub fn AnalysisName(state: AnalysisState) -> impl IntoView {
    let stored = state
        .annotated
        .read_untracked()
        .tags
        .iter()
        .find(|(tag, name)| tag == NAME_TAG && name != "?")
        .map(|(_, name)| name.clone());
    let name = RwSignal::new(stored.unwrap_or_default());
    on_change(
        move || name.get(),
        move |name, _| {
            state.annotated.write().tags.retain(|(tag, _)| tag != NAME_TAG);
            state.annotated.write().tags.push((NAME_TAG.into(), name.trim().into()));
            state.edit(|_, _| ());
        },
    );
    view! {
        <Show when=move || state.annotated.read().source.is_none()>
            <input type="text" class="analysis-name" aria-label="Name" placeholder="Name this analysis" maxlength="200" node_ref=bind_text(name) />
        </Show>
    }
}
