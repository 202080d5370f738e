//! Keys that work anywhere on the page, unless a field, a dialog or the board has a use for them.

use leptos::prelude::*;
use web_sys::{Element, KeyboardEvent};

use super::session::Session;
use crate::widgets::focus;

pub fn listen(session: Session) {
    Effect::new(move || {
        let listener = window_event_listener(leptos::ev::keydown, move |event| on_key(session, &event));
        on_cleanup(move || listener.remove());
    });
}

fn on_key(session: Session, event: &KeyboardEvent) {
    let is_in_a_form = matches!(event_target::<Element>(event).closest("input, select, dialog"), Ok(Some(_)));
    if is_in_a_form || event.default_prevented() || event.alt_key() || event.ctrl_key() || event.meta_key() {
        return;
    }
    let go_to = |selector: &str| focus(document().query_selector(selector).ok().flatten());
    match event.key().as_str() {
        "ArrowLeft" => session.browse_by(-1),
        "ArrowRight" => session.browse_by(1),
        "ArrowUp" | "Home" => session.browse(0),
        "ArrowDown" | "End" => session.follow_the_game(),
        "f" | "F" => session.flip(),
        "b" | "B" => go_to(".square[tabindex='0']"),
        "m" | "M" => go_to(".move-entry input"),
        _ => return,
    }
    event.prevent_default();
}
