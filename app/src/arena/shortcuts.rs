//! Keyboard shortcuts. They work anywhere on the page, unless a field, a dialog or the board uses the key.

use leptos::prelude::*;
use web_sys::{Element, KeyboardEvent};

use super::step::Step;
use crate::task::on_window;
use crate::widgets::focus;

/// Handles the shortcuts for as long as the current view exists.
pub fn listen(on_step: Callback<Step>) {
    on_window(leptos::ev::keydown, move |event| on_key(on_step, &event));
}

fn on_key(on_step: Callback<Step>, event: &KeyboardEvent) {
    let is_in_a_form = matches!(
        event_target::<Element>(event).closest("input:not([role=switch]), textarea, select, dialog"),
        Ok(Some(_))
    );
    if is_in_a_form || event.default_prevented() || event.alt_key() || event.ctrl_key() || event.meta_key() {
        return;
    }
    let focus_on = |selector: &str| focus(document().query_selector(selector).ok().flatten());
    match event.key().as_str() {
        "ArrowLeft" => on_step.run(Step::Previous),
        "ArrowRight" => on_step.run(Step::Next),
        "ArrowUp" | "Home" => on_step.run(Step::First),
        "ArrowDown" | "End" => on_step.run(Step::Last),
        "f" | "F" => on_step.run(Step::Flip),
        "b" | "B" => focus_on(".square[tabindex='0']"),
        "m" | "M" => focus_on(".move-entry input"),
        _ => return,
    }
    event.prevent_default();
}
