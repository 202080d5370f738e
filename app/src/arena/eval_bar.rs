//! The evaluation bar.

use engine::Color;
use leptos::prelude::*;

/// The bar beside the board that shows who is ahead. `white` is White's winning chances, from 0 to 100.
#[component]
pub fn EvalBar(#[prop(into)] white: Signal<f64>, #[prop(into)] bottom: Signal<Color>) -> impl IntoView {
    // Only mate fills the bar.
    let share = move || match white.get() {
        certain @ (..=0.0 | 100.0..) => certain / 100.0,
        chances => chances.clamp(4.0, 96.0) / 100.0,
    };
    view! {
        <div
            class="gauge"
            class:flipped=move || bottom.get() == Color::Black
            role="meter"
            aria-label="White's advantage"
            aria-valuenow=move || format!("{:.0}", 100.0 * share())
            style=move || format!("--white:{:.3}", share())
        />
    }
}
