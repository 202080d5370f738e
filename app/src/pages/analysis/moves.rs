//! The moves with their variations, and the tools that change them.

use leptos::html::Div;
use leptos::prelude::*;
use model::Item;
use model::tree::{NodeId, Purpose, ROOT};

use super::annotation_tools::AnnotationTools;
use super::comment::Comments;
use super::score_sheet;
use super::state::AnalysisState;
use crate::arena::{OmittedMoves, keep_current_move_in_view, visible_range};
use crate::flow::{Show, live};
use crate::task::on_change;
use crate::widgets::{Confirmation, Icon, Tool};

/// The score sheet with its variations. It stays in view whichever tab is open.
#[component]
pub fn Moves(state: AnalysisState) -> impl IntoView {
    let list = NodeRef::<Div>::new();
    let items = Memo::new(move |_| state.tree.read().items(Purpose::Screen));
    keep_current_move_in_view(list, move || _ = (state.cursor.get(), items.read()));
    let visible = Memo::new(move |_| {
        let items = items.read();
        let current = Item::Move(state.cursor.get());
        visible_range(items.len(), items.iter().position(|item| *item == current).unwrap_or(0))
    });
    let lines = move || {
        // A newer version of the tree may give the same ids to other moves.
        state.refreshes.track();
        let items = items.read();
        let visible = visible.get();
        untrack(|| score_sheet::draw(state, &items, &visible))
    };
    let node = |item: &Item<NodeId>| if let Item::Move(id) = item { Some(*id) } else { None };
    let earlier = Memo::new(move |_| items.read().iter().take(visible.get().start).rev().find_map(node));
    let later = Memo::new(move |_| items.read().iter().skip(visible.get().end).find_map(node));
    let omitted = move |label: &'static str, nearest: Memo<Option<NodeId>>| {
        live(move || {
            nearest.get().map(|id| view! { <OmittedMoves label on_click=move || state.go_to(id) /> })
        })
    };
    view! {
        <div class="tree" role="group" aria-label="Moves" node_ref=list>
            {omitted("Earlier moves", earlier)}
            {lines}
            {omitted("Later moves", later)}
            <Show when=move || items.read().is_empty()>
                <p class="empty">{format!("Make a move for either side, or open a game, a FEN or a {}.", state.annotated.read_untracked().variant.style().format)}</p>
            </Show>
        </div>
    }
}

/// The comment fields, and the buttons that promote a variation and delete a move.
#[component]
pub fn Editing(state: AnalysisState) -> impl IntoView {
    let is_asking = RwSignal::new(false);
    on_change(move || state.cursor.track(), move |(), ()| is_asking.set(false));
    let delete = move || {
        let parent = state.edit(|tree, cursor| {
            tree.remove(cursor);
            tree[cursor].parent
        });
        state.go_to(parent);
    };
    let is_leaf = move || state.tree.read()[state.cursor.get()].children.is_empty();
    view! {
        <div class="editing">
            <AnnotationTools state />
            <Comments state />
            <Tool
                icon=Icon::Up
                label="Promote"
                action=move || state.edit(|tree, cursor| tree.promote(cursor))
                enabled=move || state.tree.read().branch_of(state.cursor.get()).is_some()
            />
            <Tool
                icon=Icon::Bin
                label="Delete"
                action=move || if is_leaf() { delete() } else { is_asking.set(true) }
                enabled=move || state.cursor.get() != ROOT && !state.tree.read()[state.cursor.get()].is_suggested
            />
            <Show when=move || is_asking.get()>
                <Confirmation question="Delete from here on?" answer="Yes, delete" on_confirm=delete on_close=move || is_asking.set(false) />
            </Show>
        </div>
    }
}
