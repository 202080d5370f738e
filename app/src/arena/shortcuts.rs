//! Keys that work anywhere on the page, unless a field, a dialog or the board has a use for them.

use leptos::prelude::*;
use web_sys::{Element, KeyboardEvent};

use super::Step;
use crate::task::on_window;
use crate::widgets::focus;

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
    let go_to = |selector: &str| focus(document().query_selector(selector).ok().flatten());
    match event.key().as_str() {
        "ArrowLeft" => on_step.run(Step::Previous),
        "ArrowRight" => on_step.run(Step::Next),
        "ArrowUp" | "Home" => on_step.run(Step::First),
        "ArrowDown" | "End" => on_step.run(Step::Last),
        "f" | "F" => on_step.run(Step::Flip),
        "b" | "B" => go_to(".square[tabindex='0']"),
        "m" | "M" => go_to(".move-entry input"),
        _ => return,
    }
    event.prevent_default();
}
