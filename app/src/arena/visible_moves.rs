//! Limits how much of a very long move list is drawn, so that the page's size does not grow with the game.

use std::ops::Range;

use leptos::prelude::*;

const BLOCK: usize = 500;

/// Returns the range of moves to draw. An ordinary game is drawn whole. A very long one is cut to the block
/// that holds `current` and the blocks on either side.
pub fn visible_range(length: usize, current: usize) -> Range<usize> {
    let start = (current / BLOCK).saturating_sub(1) * BLOCK;
    if length <= 4 * BLOCK { 0..length } else { start..length.min(start + 3 * BLOCK) }
}

/// A button that stands in for the moves that are left out before or after the visible range.
#[component]
pub fn OmittedMoves(label: &'static str, #[prop(into)] on_click: Callback<()>) -> impl IntoView {
    view! { <button type="button" class="button omitted" on:click=move |_| on_click.run(())>{label}</button> }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_visible_range_is_bounded_and_holds_the_current_move() {
        assert_eq!(visible_range(2_000, 1_999), 0..2_000);
        for current in [0, 499, 500, 25_000, 49_999] {
            let shown = visible_range(50_000, current);
            assert!(shown.contains(&current) && shown.len() <= 1_500, "{shown:?}");
        }
    }
}
