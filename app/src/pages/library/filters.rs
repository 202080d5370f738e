//! The library's filters, which are kept in the address.

use leptos::prelude::*;
use leptos_router::hooks::use_location;
use model::Filter;
use serde::de::DeserializeOwned;
use serde::de::value::{Error, StrDeserializer};

use crate::address::Address;
use crate::flow::live;
use crate::paths;

/// One drop-down list: the key in [`Filter`], the list's label, and the options as values with labels. The
/// empty value is the default.
type Choice = (&'static str, &'static str, &'static [(&'static str, &'static str)]);

const CHOICES: [Choice; 4] = [
    (
        "kind",
        "Opponent",
        &[
            ("", "Anyone"),
            ("engine", "The engine"),
            ("friend", "A friend"),
            ("board", "Same board"),
            ("imported", "Imported"),
            ("analysis", "Analyses"),
        ],
    ),
    (
        "variant",
        "Variant",
        &[("", "Any variant"), ("sacrifice", "Sacrifice"), ("chess", "Standard"), ("checkers", "Checkers")],
    ),
    (
        "standing",
        "Result",
        &[
            ("", "Any result"),
            ("ongoing", "In progress"),
            ("finished", "Finished"),
            ("white-won", "White won"),
            ("black-won", "Black won"),
            ("drawn", "Drawn"),
        ],
    ),
    (
        "sort",
        "Order",
        &[
            ("", "Last changed"),
            ("newest", "Newest played"),
            ("oldest", "Oldest played"),
            ("players", "By players"),
            ("longest", "Longest"),
            ("shortest", "Shortest"),
        ],
    ),
];

/// The list that only an owner with guests gets.
const HOLDER: Choice =
    ("holder", "Whose games", &[("", "Everyone's"), ("me", "Mine"), ("guests", "Guests'")]);

/// The library page's query string.
#[derive(Clone, Copy)]
pub struct Query(Memo<String>);

impl Query {
    pub fn from_address() -> Query {
        Query(use_location().search)
    }

    /// Returns the value of a key. It parses the query itself, since the router's map decodes values twice.
    fn text(self, key: &str) -> String {
        let search = self.0.read();
        let mut pairs = form_urlencoded::parse(search.trim_start_matches('?').as_bytes());
        pairs.find(|(own, _)| own == key).map(|(_, value)| value.into()).unwrap_or_default()
    }

    fn named<T: DeserializeOwned>(self, key: &str) -> Option<T> {
        T::deserialize(StrDeserializer::<Error>::new(&self.text(key))).ok()
    }

    pub fn filter(self) -> Filter {
        Filter {
            text: self.text("text"),
            variant: self.named("variant"),
            kind: self.named("kind"),
            standing: self.named("standing"),
            import: Some(self.text("import")).filter(|id| !id.is_empty()),
            ids: None,
            except: None,
            holder: self.named("holder"),
            sort: self.named("sort").unwrap_or_default(),
        }
    }

    /// The page number, counted from 0. The address counts from 1.
    pub fn page(self) -> usize {
        self.text("page").parse::<usize>().unwrap_or(1).saturating_sub(1)
    }

    /// The filter as a query string, with one key changed.
    pub fn with(self, changed: &'static str, value: String) -> String {
        let keys = ["text", "kind", "variant", "standing", "holder", "import", "sort"]
            .into_iter()
            .filter(|&key| key != changed);
        let pairs = keys
            .map(|key| (key, self.text(key)))
            .chain([(changed, value)])
            .filter(|(_, value)| !value.is_empty());
        let pairs: Vec<_> = pairs
            .map(|(key, value)| format!("{key}={}", leptos_router::location::Url::escape(&value)))
            .collect();
        if pairs.is_empty() { String::new() } else { format!("?{}", pairs.join("&")) }
    }

    pub fn filter_text(self) -> String {
        self.with("page", String::new())
    }

    pub fn page_address(self, page: usize) -> String {
        format!("{}{}", paths::LIBRARY, self.with("page", (page + 1).to_string()))
    }
}

/// The search field and the drop-down filters.
#[component]
pub fn Filters(query: Query, has_guests: RwSignal<bool>) -> impl IntoView {
    let offers_holder = Memo::new(move |_| has_guests.get() || !query.text("holder").is_empty());
    let address = Address::of_this_page();
    let set = Callback::new(move |(key, value): (&'static str, String)| {
        let wanted = format!("{}{}", paths::LIBRARY, untrack(|| query.with(key, value)));
        if key == "text" { address.replace_soon(wanted) } else { address.replace(wanted) }
    });
    let select = move |(key, label, values): Choice| {
        let option = move |&(value, text): &(&'static str, &'static str)| {
            let is_chosen = move || query.text(key) == value;
            view! { <option value=value selected=is_chosen prop:selected=is_chosen>{text}</option> }
        };
        view! {
            <select aria-label=label on:change=move |event| set.run((key, event_target_value(&event)))>
                {values.iter().map(option).collect_view()}
            </select>
        }
    };
    // The address lags behind the typing, so its older text must not overwrite the field.
    let field = NodeRef::<leptos::html::Input>::new();
    Effect::new(move |is_hydrated: Option<bool>| {
        let text = query.text("text");
        let Some(field) = field.get() else { return false };
        if is_hydrated != Some(true) && field.value() != text {
            set.run(("text", field.value()));
        } else if !field.matches(":focus").unwrap_or(false) {
            field.set_value(&text);
        }
        true
    });
    view! {
        <search class="filters">
            <input
                type="search"
                aria-label="Search by player, event, opening or date"
                placeholder="Player, event, opening or date"
                value=untrack(|| query.text("text"))
                node_ref=field
                on:input=move |event| set.run(("text", event_target_value(&event)))
            />
            {CHOICES.map(select).collect_view()}
            {live(move || offers_holder.get().then(|| select(HOLDER)))}
        </search>
    }
}
