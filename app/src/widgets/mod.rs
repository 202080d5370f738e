//! Small pieces of interface that several pages use.

mod character;
mod confirmation;
mod copy_field;
mod failed_page;
mod icon;
mod input;
mod modal;
mod name_field;
mod picture;
mod qr;
mod requests;

use leptos::prelude::*;
use model::{Piece, Variant};
use wasm_bindgen::JsCast;

pub use character::{Character, portrait};
pub use confirmation::{Confirmation, GuardedButton};
pub use copy_field::{CopyField, CopyText};
pub use failed_page::{ErrorPage, failed_page};
pub use icon::Icon;
pub use input::{bind_text, ignore_second_clicks, is_hydrated, on_submit};
pub use modal::{DialogActions, DialogHandle, Modal};
pub use name_field::NameField;
pub use picture::PictureLinks;
pub use qr::{Qr, SharedLink};
pub use requests::Requests;

use crate::paths;

pub const OFFLINE: &str = "The server cannot be reached, so no move can be made. Reconnecting…";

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

/// The value of `aria-busy`, which the style sheet shows as a spinner.
pub fn busy(is_busy: bool) -> Option<&'static str> {
    is_busy.then_some("true")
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

/// A click handler for [`Segments`] beside a board. It takes the focus off the radio button after a mouse
/// click, so that the arrow keys still step through the moves.
#[expect(clippy::needless_pass_by_value, reason = "it is an event's handler")]
pub fn keep_arrow_keys(event: leptos::ev::MouseEvent) {
    if event.detail() > 0 {
        _ = event_target::<web_sys::HtmlElement>(&event).blur();
    }
}

/// A row of radio buttons that chooses a variant.
#[component]
pub fn RulesChoice(
    #[prop(default = "Variant")] legend: &'static str,
    variant: RwSignal<Variant>,
    /// If given, only the variants that use the same board as this one are offered.
    #[prop(optional_no_strip)]
    same_board_as: Option<Variant>,
) -> impl IntoView {
    let options = Variant::ALL
        .into_iter()
        .filter(|&own| same_board_as.is_none_or(|other| other.shares_board_with(own)))
        .map(|own| (own, own.title()))
        .collect();
    view! { <Segments legend options chosen=variant choose=move |chosen| variant.set(chosen) /> }
}

/// The links between the list of games and the list of studies.
#[component]
pub fn LibraryTabs(current: &'static str) -> impl IntoView {
    let tabs = [(paths::LIBRARY, "Games"), (paths::STUDIES, "Studies")].map(
        |(path, title)| view! { <a href=path aria-current=(path == current).then_some("page")>{title}</a> },
    );
    view! { <nav class="tabs library-tabs" aria-label="Library">{tabs}</nav> }
}

/// The classes that give an element a piece's artwork.
pub fn piece_class(piece: Piece) -> String {
    format!("piece {} {}", piece.color, piece.role.name())
}

pub fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}

/// Returns the number in a field, times `scale`. The browser parses it, since Rust's float parser would add
/// 13 kB to the wasm. An empty or malformed field gives 0, and the form's own validation rejects it.
pub fn entered_number(event: &leptos::ev::Event, scale: f64) -> u32 {
    (event_target::<web_sys::HtmlInputElement>(event).value_as_number() * scale).round() as u32
}

pub fn focus(element: Option<web_sys::Element>) {
    if let Some(element) = element {
        _ = element.unchecked_into::<web_sys::HtmlElement>().focus();
    }
}
