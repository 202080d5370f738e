//! Choosing how strongly the engine plays.

use engine::search::Level;
use leptos::prelude::*;
use model::Player;

use crate::flow::{Show, live};
use crate::widgets::{entered_number, portrait};

/// A drop-down list of the levels, with fields for an exact depth and thinking time.
#[component]
pub fn EngineChoice(label: &'static str, player: RwSignal<Player>) -> impl IntoView {
    let depth = RwSignal::new(8);
    let millis = RwSignal::new(1_000);
    if let Player::Custom { depth: chosen_depth, millis: chosen_millis } = player.get_untracked() {
        depth.set(chosen_depth);
        millis.set(chosen_millis);
    }
    let level = Memo::new(move |_| player.get().level());
    let customize = move || player.set(Player::Custom { depth: depth.get(), millis: millis.get() });
    let choose = move |value: String| match Level::all().find(|level| level.number().to_string() == value) {
        Some(level) => player.set(Player::Level(level)),
        None => customize(),
    };
    let enter = move |field: RwSignal<u32>, number: u32| {
        field.set(number);
        customize();
    };
    let option = move |option: Level| {
        view! {
            <option value=option.number() selected=move || level.get() == Some(option)>
                {format!("Level {}: {}", option.number(), option.name())}
            </option>
        }
    };
    let seconds = |millis: u32| f64::from(millis) / 1000.0;
    view! {
        <div class="engine-choice">
            {live(move || portrait(level.get().unwrap_or(Level::TOP)))}
            <label class="field">
                {label}
                <select on:change=move |event| choose(event_target_value(&event))>
                    {Level::all().map(option).collect_view()}
                    <option value="custom" selected=move || level.get().is_none()>"Exact depth and time"</option>
                </select>
            </label>
            <p class="aside">
                {live(move || level.get().map_or("Full strength, up to whichever limit comes first.", Level::description))}
            </p>
        </div>
        <Show when=move || level.get().is_none()>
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
