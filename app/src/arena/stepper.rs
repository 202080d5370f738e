//! Stepping through moves, by buttons and by keys.

use leptos::html::Div;
use leptos::prelude::*;
use send_wrapper::SendWrapper;
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::{HtmlElement, ResizeObserver};

use super::shortcuts;
use super::step::Step;
use crate::widgets::{Icon, Tool};

/// The row of buttons that flip the board and step through the moves. It also turns on the keyboard
/// shortcuts. Any children follow the buttons in the same row.
#[component]
pub fn Stepper(
    #[prop(into)] on_step: Callback<Step>,
    #[prop(into)] has_earlier: Signal<bool>,
    #[prop(into)] has_later: Signal<bool>,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    shortcuts::listen(on_step);
    let tool = move |icon: Icon, label: &'static str, step: Step, enabled: Signal<bool>| {
        view! { <Tool icon label action=move || on_step.run(step) enabled /> }
    };
    view! {
        <div class="navigation" data-repeats="">
            {tool(Icon::Flip, "Flip board", Step::Flip, true.into())}
            {tool(Icon::First, "Start position", Step::First, has_earlier)}
            {tool(Icon::Previous, "Previous move", Step::Previous, has_earlier)}
            {tool(Icon::Next, "Next move", Step::Next, has_later)}
            {tool(Icon::Last, "Latest move", Step::Last, has_later)}
            {children.map(|children| children())}
        </div>
    }
}

/// Keeps the `aria-current` element in the middle of `list` whenever `track` is notified or the list is
/// resized. Only the list scrolls: `scrollIntoView` would move the page too, and the board with it.
pub fn keep_current_move_in_view(list: NodeRef<Div>, track: impl Fn() + 'static) {
    let scroll = move || {
        let Some(list) = list.try_get_untracked().flatten() else { return };
        let current =
            list.query_selector("[aria-current]").ok().flatten().map(JsCast::unchecked_into::<HtmlElement>);
        let left = current.as_ref().map_or(0, HtmlElement::offset_left);
        let top = current.as_ref().map_or(0, HtmlElement::offset_top);
        list.set_scroll_left(left - list.client_width() / 2);
        list.set_scroll_top(top - list.client_height() / 2);
    };
    Effect::new(move || {
        track();
        request_animation_frame(scroll);
    });
    Effect::new(move || {
        let on_resize = Closure::<dyn Fn()>::new(scroll).into_js_value();
        if let (Some(list), Ok(observer)) = (list.get(), ResizeObserver::new(on_resize.unchecked_ref())) {
            observer.observe(&list);
            let observer = SendWrapper::new(observer);
            on_cleanup(move || observer.disconnect());
        }
    });
}
