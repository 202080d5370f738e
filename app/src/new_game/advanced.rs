//! The choices that few games need: a FEN, two engines, and an engine's exact depth and time.

use engine::Color;
use engine::search::Level;
use leptos::prelude::*;
use model::Player;

use super::form::{Form, Mode};
use crate::flow::{For, Show};
use crate::widgets::entered_number;

/// A section that starts closed, unless one of its fields has a value.
#[component]
pub fn Advanced(form: Form) -> impl IntoView {
    let set_two_engines =
        move |is_on: bool| form.mode.set(if is_on { Mode::TwoEngines } else { Mode::AgainstEngine });
    view! {
        <details class="advanced" open=untrack(|| form.is_advanced())>
            <summary>"Advanced"</summary>
            <div>
                <label class="field">
                    "Start from a FEN"
                    <input type="text" placeholder="The usual start" spellcheck="false" autocapitalize="off" bind:value=form.fen />
                </label>
                <label class="tick">
                    <input
                        type="checkbox"
                        prop:checked=move || form.mode.get() == Mode::TwoEngines
                        on:change=move |event| set_two_engines(event_target_checked(&event))
                    />
                    "Two engines play each other"
                </label>
                <For each=move || form.engines() key=|(side, _)| *side children=|(side, player)| view! { <ExactLimits side player /> } />
            </div>
        </details>
    }
}

/// A tick that replaces an engine's character by a plain search, and the fields for that search's limits.
#[component]
fn ExactLimits(side: Option<Color>, player: RwSignal<Player>) -> impl IntoView {
    let depth = RwSignal::new(8);
    let millis = RwSignal::new(1_000);
    if let Player::Custom { depth: chosen_depth, millis: chosen_millis } = player.get_untracked() {
        depth.set(chosen_depth);
        millis.set(chosen_millis);
    }
    let is_exact = move || matches!(player.get(), Player::Custom { .. });
    let customize = move || player.set(Player::Custom { depth: depth.get(), millis: millis.get() });
    let switch =
        move |is_on: bool| if is_on { customize() } else { player.set(Player::Level(Level::MIDDLE)) };
    let enter = move |field: RwSignal<u32>, number: u32| {
        field.set(number);
        customize();
    };
    let seconds = |millis: u32| f64::from(millis) / 1000.0;
    view! {
        <label class="tick">
            <input type="checkbox" prop:checked=is_exact on:change=move |event| switch(event_target_checked(&event)) />
            {format!("Exact depth and time{}", side.map(|side| format!(" for {}", side.title())).unwrap_or_default())}
        </label>
        <Show when=is_exact>
            <div class="field-row">
                <label class="field">
                    "Depth in plies"
                    <input
                        type="number"
                        required
                        min=*Player::DEPTHS.start()
                        max=*Player::DEPTHS.end()
                        value=depth.get_untracked()
                        on:input=move |event| enter(depth, entered_number(&event, 1.0))
                    />
                </label>
                <label class="field">
                    "Seconds per move"
                    <input
                        type="number"
                        required
                        step="any"
                        min=seconds(*Player::MILLIS.start())
                        max=seconds(*Player::MILLIS.end())
                        value=seconds(millis.get_untracked())
                        on:input=move |event| enter(millis, entered_number(&event, 1000.0))
                    />
                </label>
            </div>
        </Show>
    }
}
