//! The moves with their variations, and the tools that change them.

use std::ops::Range;

use leptos::html::Div;
use leptos::prelude::*;
use model::tree::{NodeId, Purpose, ROOT};
use model::{Item, MoveKind, sign, without_commands};

use super::comment::{AnalysisName, Comments};
use super::state::AnalysisState;
use crate::arena::{Omitted, excerpt, keep_current_move_in_view};
use crate::board::speak_move;
use crate::flow::{Show, live};
use crate::task::on_change;
use crate::widgets::{Confirmation, Icon, Tool};

#[component]
pub fn Moves(state: AnalysisState) -> impl IntoView {
    let sheet = NodeRef::<Div>::new();
    keep_current_move_in_view(sheet, move || state.at.track());
    let items = Memo::new(move |_| state.tree.read().items(Purpose::Screen));
    let drawn = Memo::new(move |_| {
        let (items, current) = (items.read(), Item::Move(state.at.get()));
        excerpt(items.len(), items.iter().position(|item| *item == current).unwrap_or(0))
    });
    let paragraphs = move || {
        let (items, drawn) = (items.read(), drawn.get());
        let views = paragraphs(&items).into_iter().filter_map(|(is_variation, places)| {
            let items = items.get(places.start.max(drawn.start)..places.end.min(drawn.end));
            let items = items.filter(|items| !items.is_empty())?;
            let words = items.iter().enumerate().map(|(index, item)| {
                let follows_move = items[..index]
                    .iter()
                    .rfind(|item| !matches!(item, Item::Glyph(_)))
                    .is_some_and(|item| matches!(item, Item::Move(_)));
                untrack(|| word(state, item, !follows_move))
            });
            Some(view! { <p class:variation=is_variation>{words.collect_view()}</p> })
        });
        views.collect_view()
    };
    let node = |item: &Item<NodeId>| if let Item::Move(id) = item { Some(*id) } else { None };
    let earlier = Memo::new(move |_| items.read().iter().take(drawn.get().start).rev().find_map(node));
    let later = Memo::new(move |_| items.read().iter().skip(drawn.get().end).find_map(node));
    let omitted = move |label: &'static str, nearest: Memo<Option<NodeId>>| {
        live(move || nearest.get().map(|id| view! { <Omitted label on_click=move || state.go_to(id) /> }))
    };
    view! {
        <AnalysisName state />
        <div class="tree" role="group" aria-label="Moves" node_ref=sheet>
            {omitted("Earlier moves", earlier)}
            {paragraphs}
            {omitted("Later moves", later)}
            <Show when=move || items.read().is_empty()>
                <p class="empty">"Move for either side, or open a game, a FEN or a PGN."</p>
            </Show>
        </div>
        <Editing state />
    }
}

/// Runs of the main line, and the variations that leave it. Deeper ones stay within those, in brackets.
fn paragraphs(items: &[Item<NodeId>]) -> Vec<(bool, Range<usize>)> {
    let (mut paragraphs, mut start, mut depth) = (Vec::new(), 0, 0);
    for (index, item) in items.iter().enumerate() {
        depth += i32::from(*item == Item::Open) - i32::from(*item == Item::Close);
        if matches!((item, depth), (Item::Open, 1) | (Item::Close, 0)) {
            paragraphs.push((depth == 0, start..index));
            start = index + 1;
        }
    }
    paragraphs.push((false, start..items.len()));
    paragraphs
}

fn word(state: AnalysisState, item: &Item<NodeId>, needs_number: bool) -> AnyView {
    let id = match item {
        Item::Move(id) => *id,
        Item::Comment(text) => {
            return view! { <span class="remark">{without_commands(text)}</span> }.into_any();
        }
        Item::Open => return "(".into_any(),
        Item::Close => return ") ".into_any(),
        Item::Glyph(_) => return ().into_any(),
    };
    let node = &state.tree.read()[id];
    let Some(mv) = &node.mv else { return ().into_any() };
    let label = state.study.read().start.numbered(node.ply - 1, &mv.notation, needs_number);
    let is_current = move || state.at.get() == id;
    let is_first = node.parent == ROOT;
    view! {
        <button
            type="button"
            class="move"
            class:sacrifice=mv.kind == MoveKind::Sacrifice
            data-glyph=node.mark.as_ref().map(|mark| mark.glyph).or(node.glyphs.first().copied())
            title=speak_move(mv, &state.study.read_untracked().start.numbering)
            aria-current=move || is_current().then_some("true")
            // One Tab stop for the whole sheet; the arrow keys do the rest.
            tabindex=move || if is_current() || is_first && state.at.get() == ROOT { "0" } else { "-1" }
            on:click=move |_| state.go_to(id)
        >
            {node.glyphs_with_mark().iter().fold(label, |label, &glyph| label + &sign(glyph))}
        </button>
    }
    .into_any()
}

#[component]
fn Editing(state: AnalysisState) -> impl IntoView {
    let is_asking = RwSignal::new(false);
    on_change(move || state.at.track(), move |(), ()| is_asking.set(false));
    let delete = move || {
        let parent = state.edit(|tree, at| {
            tree.remove(at);
            tree[at].parent
        });
        state.go_to(parent);
    };
    let is_leaf = move || state.tree.read()[state.at.get()].children.is_empty();
    view! {
        <div class="editing">
            <Comments state />
            <Tool
                icon=Icon::Up
                label="Promote"
                action=move || state.edit(|tree, at| tree.promote(at))
                enabled=move || state.tree.read().branch_of(state.at.get()).is_some()
            />
            <Tool
                icon=Icon::Bin
                label="Delete"
                action=move || if is_leaf() { delete() } else { is_asking.set(true) }
                enabled=move || state.at.get() != ROOT && !state.tree.read()[state.at.get()].is_suggested
            />
            <Show when=move || is_asking.get()>
                <Confirmation question="And all that follows?" answer="Yes, delete" on_confirm=delete on_close=move || is_asking.set(false) />
            </Show>
        </div>
    }
}
