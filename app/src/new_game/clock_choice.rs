//! Choosing a time control.

use leptos::prelude::*;
use model::TimeControl;

use crate::flow::Show;
use crate::widgets::entered_number;

const fn control(minutes: u32, increment: u32) -> TimeControl {
    TimeControl { base: 60 * minutes, increment }
}

const USUAL: [(TimeControl, &str); 7] = [
    (control(1, 0), "Bullet"),
    (control(3, 0), "Blitz"),
    (control(3, 2), "Blitz"),
    (control(5, 3), "Blitz"),
    (control(10, 0), "Rapid"),
    (control(15, 10), "Rapid"),
    (control(30, 20), "Classical"),
];

/// A drop-down list of the usual time controls, with fields for a custom one.
#[component]
pub fn ClockChoice(clock: RwSignal<Option<TimeControl>>) -> impl IntoView {
    let usual = |control: TimeControl| USUAL.iter().any(|(usual, _)| *usual == control);
    let is_custom = RwSignal::new(clock.get_untracked().is_some_and(|control| !usual(control)));
    let current = move || clock.get_untracked().unwrap_or(control(10, 5));
    let choose = move |value: String| {
        let listed = USUAL.iter().map(|(control, _)| *control).find(|control| control.to_string() == value);
        clock.set(listed.or((value == "custom").then(current)));
        is_custom.set(value == "custom");
    };
    let option = move |(control, speed): (TimeControl, &str)| {
        let is_chosen = move || !is_custom.get() && clock.get() == Some(control);
        view! { <option value=control.to_string() selected=is_chosen>{format!("{control} · {speed}")}</option> }
    };
    view! {
        <label class="field">
            "Clock"
            <select on:change=move |event| choose(event_target_value(&event))>
                <option value="none" selected=move || clock.get().is_none()>"No clock"</option>
                {USUAL.map(option).collect_view()}
                <option value="custom" selected=is_custom>"Custom time"</option>
            </select>
        </label>
        <Show when=move || is_custom.get()>
            <div class="field-row">
                <label class="field">
                    "Minutes per side"
                    <input
                        type="number"
                        required
                        step="any"
                        min="0.05"
                        max=*TimeControl::BASES.end() / 60
                        value=f64::from(current().base) / 60.0
                        on:input=move |event| clock.set(Some(TimeControl { base: entered_number(&event, 60.0), ..current() }))
                    />
                </label>
                <label class="field">
                    "Seconds added per move"
                    <input
                        type="number"
                        required
                        min="0"
                        max=*TimeControl::INCREMENTS.end()
                        value=current().increment
                        on:input=move |event| clock.set(Some(TimeControl { increment: entered_number(&event, 1.0), ..current() }))
                    />
                </label>
            </div>
        </Show>
    }
}
