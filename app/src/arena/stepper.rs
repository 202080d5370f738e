//! Stepping through moves, by buttons and by keys.

use leptos::html::Div;
use leptos::prelude::*;
use send_wrapper::SendWrapper;
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::{HtmlElement, ResizeObserver};

use super::shortcuts;
use crate::widgets::{Icon, Tool};

#[derive(Clone, Copy, PartialEq)]
pub enum Step {
    Flip,
    First,
    Previous,
    Next,
    Last,
}

/// Any children follow the buttons in their row.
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
        <div class="navigation">
            {tool(Icon::Flip, "Flip board", Step::Flip, true.into())}
            {tool(Icon::First, "Start position", Step::First, has_earlier)}
            {tool(Icon::Previous, "Previous move", Step::Previous, has_earlier)}
            {tool(Icon::Next, "Next move", Step::Next, has_later)}
            {tool(Icon::Last, "Latest move", Step::Last, has_later)}
            {children.map(|children| children())}
        </div>
    }
}

/// Scrolls the sheet alone whenever `track` is notified, or the sheet's size changes. `scrollIntoView` would
/// move the page too, and the board with it.
pub fn keep_current_move_in_view(sheet: NodeRef<Div>, track: impl Fn() + 'static) {
    let scroll = move || {
        let Some(sheet) = sheet.try_get_untracked().flatten() else { return };
        let current =
            sheet.query_selector("[aria-current]").ok().flatten().map(JsCast::unchecked_into::<HtmlElement>);
        let (left, top) = current.map_or((0, 0), |current| (current.offset_left(), current.offset_top()));
        sheet.set_scroll_left(left - sheet.client_width() / 2);
        sheet.set_scroll_top(top - sheet.client_height() / 2);
    };
    Effect::new(move || {
        track();
        request_animation_frame(scroll);
    });
    Effect::new(move || {
        let on_resize = Closure::<dyn Fn()>::new(scroll).into_js_value();
        if let (Some(sheet), Ok(observer)) = (sheet.get(), ResizeObserver::new(on_resize.unchecked_ref())) {
            observer.observe(&sheet);
            let observer = SendWrapper::new(observer);
            on_cleanup(move || observer.disconnect());
        }
    });
}
