//! Handles input that arrives before the page has hydrated, and accidental double clicks.

use leptos::html::Input;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::{Element, Event, HtmlInputElement, MouseEvent};

/// Keeps a field and a signal in step. Unlike `bind:value`, it keeps what was typed before the page hydrated.
///
/// The field's form needs `method="dialog"`, so that submitting it before hydration does not reload the page.
pub fn bind_text(text: RwSignal<String>) -> NodeRef<Input> {
    let field = NodeRef::<Input>::new();
    Effect::new(move |bound: Option<Option<HtmlInputElement>>| {
        let input = field.get()?;
        if bound.flatten().as_ref() != Some(&input) {
            if input.value() != input.default_value() {
                text.set(input.value());
            }
            let read =
                Closure::<dyn Fn(Event)>::new(move |event: Event| text.set(event_target_value(&event)));
            input.set_oninput(Some(read.into_js_value().unchecked_ref()));
        }
        if input.value() != *text.read() {
            input.set_value(&text.read());
        }
        Some(input)
    });
    field
}

/// Returns a signal that becomes true once the page has hydrated. Until then, buttons do nothing.
pub fn is_hydrated() -> Signal<bool> {
    let is_hydrated = RwSignal::new(false);
    Effect::new(move || is_hydrated.set(true));
    is_hydrated.into()
}

/// Makes a double click act once, anywhere on the site. The second click would otherwise land on whatever the
/// first has put under the pointer. The board is exempt, and so is anything inside an element marked
/// `data-repeats`, whose buttons are meant to be clicked quickly.
pub fn ignore_second_clicks() {
    /// A touch screen reports a double tap even for taps on neighbouring buttons, so the distance is checked
    /// too.
    const SAME_SPOT_PIXELS: i32 = 10;

    Effect::new(|| {
        let last_spot = StoredValue::new(None::<(i32, i32)>);
        window_event_listener(leptos::ev::input, move |_| last_spot.set_value(None));
        let swallow = Closure::<dyn Fn(MouseEvent)>::new(move |event: MouseEvent| {
            let is_in =
                |selector: &str| matches!(event_target::<Element>(&event).closest(selector), Ok(Some(_)));
            let x = event.client_x();
            let y = event.client_y();
            let is_near =
                |(last_x, last_y): (i32, i32)| (x - last_x).abs().max((y - last_y).abs()) <= SAME_SPOT_PIXELS;
            let is_second = event.detail() > 1 && last_spot.get_value().is_some_and(is_near);
            last_spot.set_value(Some((x, y)));
            if is_second && is_in("a, button") && !is_in(".board, [data-repeats]") {
                event.prevent_default();
                event.stop_propagation();
            }
        });
        _ = window().add_event_listener_with_callback_and_bool(
            "click",
            swallow.into_js_value().unchecked_ref(),
            true,
        );
    });
}

/// Makes the handler of a form that runs `action`, and does not load a page.
pub fn on_submit(action: impl Fn() + Copy) -> impl Fn(leptos::ev::SubmitEvent) + Copy {
    move |event| {
        event.prevent_default();
        action();
    }
}
