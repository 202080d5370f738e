//! The part of a very long list of moves that is drawn, so that a page's size does not grow with the game.

use std::ops::Range;

use leptos::prelude::*;

const BLOCK: usize = 500;

/// All of any ordinary game. Of a longer one, the block that holds `current` and those beside it.
pub fn excerpt(length: usize, current: usize) -> Range<usize> {
    let start = (current / BLOCK).saturating_sub(1) * BLOCK;
    if length <= 4 * BLOCK { 0..length } else { start..length.min(start + 3 * BLOCK) }
}

/// Stands for the moves that are left out on one side.
#[component]
pub fn Omitted(label: &'static str, #[prop(into)] on_click: Callback<()>) -> impl IntoView {
    view! { <button type="button" class="button omitted" on:click=move |_| on_click.run(())>{label}</button> }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_excerpt_is_bounded_and_holds_the_current_move() {
        assert_eq!(excerpt(2_000, 1_999), 0..2_000);
        for current in [0, 499, 500, 25_000, 49_999] {
            let shown = excerpt(50_000, current);
            assert!(shown.contains(&current) && shown.len() <= 1_500, "{shown:?}");
        }
    }
}
