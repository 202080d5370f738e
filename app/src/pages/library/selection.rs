//! Selecting several games, to review, download or delete them.

use leptos::prelude::*;
use model::{Filter, GameId, GameList};

use super::deletion::{DeletionQuestion, Target};
use super::filters::Query;
use super::reviews::Reviews;
use crate::api;
use crate::flow::{Show, live};
use crate::task::{on_change, spawn_for};

/// The games that are selected in the library.
#[derive(Clone, Copy)]
pub struct Selection {
    /// Whether every game that matches the filter is selected, on all pages, apart from those in `toggled`.
    is_all: RwSignal<bool>,
    /// The games that the user has ticked or, after "Select all", unticked.
    toggled: RwSignal<Vec<GameId>>,
    /// The message shown above the list, such as the result of a deletion.
    pub notice: RwSignal<Option<String>>,
}

impl Selection {
    /// Makes an empty selection. It is kept from page to page, and cleared when the filter changes.
    pub fn new(query: Query) -> Selection {
        let selection = Selection {
            is_all: RwSignal::default(),
            toggled: RwSignal::default(),
            notice: RwSignal::default(),
        };
        let filter = Memo::new(move |_| Filter { sort: Default::default(), ..query.filter() });
        on_change(move || filter.get(), move |_, _| selection.clear());
        selection
    }

    pub fn has(self, id: &GameId) -> bool {
        self.is_all.get() != self.toggled.read().contains(id)
    }

    pub fn toggle(self, id: GameId) {
        let mut ids = self.toggled.write();
        match ids.iter().position(|own| *own == id) {
            Some(index) => _ = ids.remove(index),
            None => ids.push(id),
        }
    }

    pub fn select_all(self) {
        self.toggled.set(Vec::new());
        self.is_all.set(true);
    }

    fn clear(self) {
        self.toggled.set(Vec::new());
        self.is_all.set(false);
    }

    /// Asks the server which of the toggled games still exist, and forgets the others.
    pub fn forget_deleted(self) {
        let toggled = self.toggled.get_untracked();
        spawn_for(self.toggled, async move {
            for ids in toggled.chunks(GameList::PAGE) {
                let filter = Filter { ids: Some(with_commas(ids)), ..Filter::default() };
                let Ok(list) = api::games(Some(filter), None).await else { return };
                self.toggled
                    .write()
                    .retain(|id| !ids.contains(id) || list.games.iter().any(|game| game.id == *id));
            }
        });
    }
}

fn with_commas(ids: &[GameId]) -> String {
    Vec::from_iter(ids.iter().map(GameId::as_str)).join(",")
}

/// The bar with the actions on the selected games. `total` is how many games match the filter.
#[component]
pub fn SelectionBar(
    selection: Selection,
    query: Query,
    total: RwSignal<usize>,
    reviews: Reviews,
    refresh: Callback<()>,
) -> impl IntoView {
    let Selection { is_all, toggled, notice } = selection;
    let count = Memo::new(move |_| {
        let toggled = toggled.read().len();
        if is_all.get() { total.get().saturating_sub(toggled) } else { toggled }
    });
    let is_asking = RwSignal::new(false);
    on_change(move || count.get(), move |_, _| is_asking.set(false));
    let ids = move || Some(with_commas(&toggled.read())).filter(|ids| !ids.is_empty());
    let download = move || match (is_all.get(), ids()) {
        (true, None) => format!("{}{}", GameList::PGN_PATH, query.filter_text()),
        (true, Some(ids)) => format!("{}{}", GameList::PGN_PATH, query.with("except", ids)),
        (false, ids) => format!("{}?ids={}", GameList::PGN_PATH, ids.unwrap_or_default()),
    };
    let filter = move || {
        if is_all.get() {
            Filter { except: ids(), ..query.filter() }
        } else {
            Filter { ids: ids(), ..Filter::default() }
        }
    };
    let on_deleted = Callback::new(move |()| {
        selection.clear();
        refresh.run(());
    });
    let too_many = || view! { <span>{format!("Tick or untick at most {} games", Filter::MAX_IDS)}</span> };
    view! {
        <Show when=move || { count.get() > 0 }>
            <div class="selection card" role="group" aria-label="Selected games">
                <b>{live(move || format!("{} selected", count.get()))}</b>
                <Show when=move || { toggled.read().len() <= Filter::MAX_IDS } fallback=too_many>
                    <button type="button" class="button" on:click=move |_| reviews.add(filter(), move || selection.clear())>"Review"</button>
                    <a class="button" href=download download="">"Download"</a>
                    <button type="button" class="button danger" on:click=move |_| is_asking.set(true)>"Delete"</button>
                </Show>
                <button type="button" class="button" on:click=move |_| selection.clear()>"Clear"</button>
                <Show when=is_asking>
                    <DeletionQuestion target=Target::Matching(untrack(filter)) notice on_close=move || is_asking.set(false) on_deleted />
                </Show>
            </div>
        </Show>
    }
}
