//! Small pieces of interface that several pages use.

use engine::Piece;
use leptos::prelude::*;
use wasm_bindgen::JsCast;

/// Line drawings on a 24-unit square.
#[derive(Clone, Copy)]
pub enum Icon {
    First,
    Previous,
    Next,
    Last,
    Flip,
    Gauge,
    Undo,
    Hint,
    Flag,
    Restart,
    Pause,
    Resume,
    Step,
    Sliders,
    Person,
    Shield,
    Tick,
}

impl Icon {
    pub fn view(self) -> impl IntoView {
        let path = match self {
            Icon::First => "M7 6v12M17 6l-6 6 6 6",
            Icon::Previous => "M15 6l-6 6 6 6",
            Icon::Next => "M9 6l6 6-6 6",
            Icon::Last => "M17 6v12M7 6l6 6-6 6",
            Icon::Flip => "M8 19V5M4 9l4-4 4 4M16 5v14M12 15l4 4 4-4",
            Icon::Gauge => "M4 18a9 9 0 1 1 16 0M12 15l4-6",
            Icon::Undo => "M9 5L4 10l5 5M4 10h11a4.5 4.5 0 0 1 0 9h-3",
            Icon::Hint => "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
            Icon::Flag => "M5 21V4c5-2 8 3 14 0v10c-6 3-9-2-14 0",
            Icon::Restart => "M19 9a8 8 0 1 0 0 7M20 4v5h-5",
            Icon::Pause => "M8 5v14M16 5v14",
            Icon::Resume => "M7 5v14l12-7z",
            Icon::Step => "M5 5v14l10-7zM19 5v14",
            Icon::Sliders => "M4 8h9M19 8h1M4 16h1M11 16h9M16 5a3 3 0 1 0 .01 0M8 13a3 3 0 1 0 .01 0",
            Icon::Person => "M12 4a4 4 0 1 0 .01 0M5 20c0-7 14-7 14 0",
            Icon::Shield => "M12 3a9 9 0 1 0 .01 0M8 16l4-9 4 9",
            Icon::Tick => "M5 13l5 5 9-12",
        };
        view! {
            <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
                <path d=path />
            </svg>
        }
    }
}

/// A button with an icon and a label. It stays focusable while disabled, so that a keyboard user
/// does not lose their place when it switches off under them.
#[component]
pub fn Tool(
    icon: Icon,
    label: &'static str,
    #[prop(into)] action: Callback<()>,
    #[prop(into, default = true.into())] enabled: Signal<bool>,
) -> impl IntoView {
    view! {
        <button
            type="button"
            class="tool"
            title=label
            aria-disabled=move || (!enabled.get()).then_some("true")
            on:click=move |_| {
                if enabled.get_untracked() {
                    action.run(());
                }
            }
        >
            {icon.view()}
            <span>{label}</span>
        </button>
    }
}

/// A row of radio buttons.
#[component]
pub fn Segments<T: Copy + PartialEq + Send + Sync + 'static>(
    legend: &'static str,
    options: Vec<(T, &'static str)>,
    #[prop(into)] chosen: Signal<T>,
    choose: impl Fn(T) + Copy + Send + 'static,
) -> impl IntoView {
    let segment = move |(value, label): (T, &'static str)| {
        view! {
            <label>
                <input type="radio" name=legend prop:checked=move || chosen.get() == value on:change=move |_| choose(value) />
                <span>{label}</span>
            </label>
        }
    };
    view! {
        <fieldset class="segments">
            <legend>{legend}</legend>
            <div>{options.into_iter().map(segment).collect_view()}</div>
        </fieldset>
    }
}

/// The classes that give an element a piece's artwork.
pub fn piece_class(piece: Piece) -> String {
    format!("piece {} {}", piece.color, piece.role)
}

pub fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}

pub fn focus(element: Option<web_sys::Element>) {
    if let Some(element) = element {
        _ = element.unchecked_into::<web_sys::HtmlElement>().focus();
    }
}
