//! The buttons that give a move its glyphs, and the pens that draw on the board.

use leptos::prelude::*;
use model::tree::ROOT;
use model::{MOVE_QUALITY_GLYPHS, Pen, sign};

use super::state::AnalysisState;
use crate::widgets::{Icon, Tool};

const MOVE_GLYPHS: [(u8, &str); 6] = [
    (1, "Good move"),
    (2, "Mistake"),
    (3, "Brilliant move"),
    (4, "Blunder"),
    (5, "Interesting move"),
    (6, "Dubious move"),
];

const POSITION_GLYPHS: [(u8, &str); 8] = [
    (10, "Equal"),
    (13, "Unclear"),
    (14, "White is slightly better"),
    (15, "Black is slightly better"),
    (16, "White is better"),
    (17, "Black is better"),
    (18, "White is winning"),
    (19, "Black is winning"),
];

fn judges_position(glyph: u8) -> bool {
    (10..=21).contains(&glyph)
}

#[component]
pub fn AnnotationTools(state: AnalysisState) -> impl IntoView {
    let glyphs = Memo::new(move |_| state.tree.read()[state.cursor.get()].glyphs.clone());
    let is_at_start = move || state.cursor.get() == ROOT;
    // A move has at most one glyph of each kind.
    let replace = move |is_of_kind: fn(u8) -> bool, glyph: Option<u8>| {
        state.edit(|tree, cursor| {
            tree[cursor].glyphs.retain(|&own| !is_of_kind(own));
            tree[cursor].glyphs.extend(glyph);
            tree[cursor].glyphs.sort_unstable();
        });
    };
    let glyph_button = move |(glyph, name): (u8, &'static str)| {
        let is_set = move || glyphs.read().contains(&glyph);
        view! {
            <button
                type="button"
                title=name
                aria-label=name
                data-glyph=glyph
                disabled=is_at_start
                aria-pressed=move || is_set().to_string()
                on:click=move |_| replace(|own| MOVE_QUALITY_GLYPHS.contains(&own), (!is_set()).then_some(glyph))
            >
                {sign(glyph)}
            </button>
        }
    };
    let assessment = move || glyphs.read().iter().copied().find(|&glyph| judges_position(glyph));
    let option = move |(glyph, name): (u8, &'static str)| view! { <option value=glyph>{format!("{} {name}", sign(glyph).trim_start())}</option> };
    let pen_button = move |pen: Pen| {
        let is_held = move || state.pen.get() == Some(pen);
        let label = format!("Draw in {}", pen.name());
        view! {
            <button
                type="button"
                class="pen"
                title=label.clone()
                aria-label=label
                style=format!("--ink:{}", pen.ink())
                aria-pressed=move || is_held().to_string()
                on:click=move |_| state.pen.set((!is_held()).then_some(pen))
            />
        }
    };
    view! {
        <div class="annotation-tools" data-repeats="">
            {MOVE_GLYPHS.map(glyph_button)}
            <select
                aria-label="Assess the position"
                title="Assess the position"
                disabled=is_at_start
                prop:value=move || assessment().map(|glyph| glyph.to_string()).unwrap_or_default()
                on:change=move |event| replace(judges_position, event_target_value(&event).parse().ok())
            >
                <option value="" aria-label="No assessment">"±?"</option>
                {POSITION_GLYPHS.map(option)}
            </select>
            {Pen::ALL.map(pen_button)}
            <Tool icon=Icon::Cross label="Rub out" action=move || state.set_shapes(&[]) enabled=move || !state.shapes().is_empty() />
        </div>
    }
}
