//! The analysis board's score sheet: the main line in two columns, with comments and variations between the
//! rows.

use std::ops::Range;

use leptos::prelude::*;
use model::tree::{NodeId, ROOT};
use model::{Item, MoveKind, clock_time, with_signs, without_commands};

use super::state::AnalysisState;
use crate::board::speak_move;

/// One piece of the score sheet.
#[derive(Debug, PartialEq)]
enum Part {
    /// A move of the main line.
    Move(NodeId),
    Comment(String),
    /// The range of a variation's items. Nested variations stay inside it, in brackets.
    Variation(Range<usize>),
}

/// Splits the items in the `visible` range into parts. Parts with nothing to read, such as a comment that
/// holds only a clock time, are left out.
fn parts(items: &[Item<NodeId>], visible: &Range<usize>) -> Vec<Part> {
    let mut parts = Vec::new();
    let mut start = 0;
    let mut depth = 0;
    for (index, item) in items.iter().enumerate() {
        match item {
            Item::Open => depth += 1,
            Item::Close => depth -= 1,
            _ => {}
        }
        match (item, depth) {
            (Item::Open, 1) => start = index + 1,
            (Item::Close, 0) => parts.push(Part::Variation(start.max(visible.start)..index.min(visible.end))),
            (Item::Move(id), 0) if visible.contains(&index) => parts.push(Part::Move(*id)),
            (Item::Comment(text), 0) if visible.contains(&index) => {
                parts.push(Part::Comment(without_commands(text)));
            }
            _ => {}
        }
    }
    parts.retain(|part| match part {
        Part::Move(_) => true,
        Part::Comment(text) => !text.is_empty(),
        Part::Variation(range) => !range.is_empty(),
    });
    parts
}

pub fn draw(state: AnalysisState, items: &[Item<NodeId>], visible: &Range<usize>) -> impl IntoView + use<> {
    let mut follows_move = false;
    let part = |part: Part| {
        let is_in_row = std::mem::replace(&mut follows_move, matches!(part, Part::Move(_)));
        match part {
            Part::Move(id) => {
                let (number, is_first) =
                    state.annotated.read().start.number_of(state.tree.read()[id].ply - 1);
                let number = (is_first || !is_in_row).then(|| view! { <span class="number">{number}</span> });
                let gap = (!is_first && !is_in_row)
                    .then(|| view! { <span class="gap" aria-hidden="true">"…"</span> });
                let time =
                    clock_time(&state.tree.read()[id].comment).map(|time| view! { <small>{time}</small> });
                view! { {number}{gap}<span class="cell">{button(state, id, None)}{time}</span> }.into_any()
            }
            Part::Comment(text) => view! { <p class="remark">{text}</p> }.into_any(),
            Part::Variation(range) => {
                view! { <p class="variation">{variation(state, &items[range])}</p> }.into_any()
            }
        }
    };
    view! { <div class="columns">{parts(items, visible).into_iter().map(part).collect_view()}</div> }
}

fn variation(state: AnalysisState, items: &[Item<NodeId>]) -> Vec<AnyView> {
    let mut needs_number = true;
    let word = |item: &Item<NodeId>| {
        let word = match item {
            Item::Move(id) => button(state, *id, Some(needs_number)),
            Item::Comment(text) => {
                let text = Some(without_commands(text)).filter(|text| !text.is_empty())?;
                view! { <span class="remark">{text}</span> }.into_any()
            }
            Item::Open => "(".into_any(),
            Item::Close => ") ".into_any(),
            Item::Glyph(_) => return None,
        };
        needs_number = !matches!(item, Item::Move(_));
        Some(word)
    };
    items.iter().filter_map(word).collect()
}

/// Draws one move. `starts_line` is `None` in the main line's columns, where the button has no move number.
/// In a variation, it says whether the move is numbered even if it is the second side's.
fn button(state: AnalysisState, id: NodeId, starts_line: Option<bool>) -> AnyView {
    let node = &state.tree.read()[id];
    let start = &state.annotated.read().start;
    let Some(mv) = &node.mv else { return ().into_any() };
    let label = starts_line.map_or_else(
        || mv.notation.clone(),
        |starts_line| start.numbered(node.ply - 1, &mv.notation, starts_line),
    );
    let is_current = move || state.cursor.get() == id;
    let is_first = node.parent == ROOT;
    view! {
        <button
            type="button"
            class="move"
            class:sacrifice=mv.kind == MoveKind::Sacrifice
            data-glyph=node.mark.as_ref().map(|mark| mark.glyph).or(node.glyphs.first().copied())
            title=speak_move(mv, &start.numbering)
            aria-current=move || is_current().then_some("true")
            // One Tab stop for the whole sheet; the arrow keys do the rest.
            tabindex=move || if is_current() || is_first && state.cursor.get() == ROOT { "0" } else { "-1" }
            on:click=move |_| state.go_to(id)
        >
            {with_signs(&label, &node.glyphs_with_mark())}
        </button>
    }
    .into_any()
}

#[cfg(test)]
mod tests {
    use Item::{Close, Comment, Move, Open};

    use super::*;

    #[test]
    fn a_clock_time_breaks_no_row_and_a_variation_is_cut_to_the_visible_range() {
        let items =
            [Move(1), Comment("[%clk 0:01:00]".into()), Move(2), Open, Move(3), Open, Move(4), Close, Close];
        assert_eq!(parts(&items, &(0..9)), [Part::Move(1), Part::Move(2), Part::Variation(4..8)]);
        assert_eq!(parts(&items, &(2..5)), [Part::Move(2), Part::Variation(4..5)]);
    }
}
