//! Selecting several games, to download or delete them.

use leptos::prelude::*;
use model::{ApiError, Deletion, Filter, GameId, GameList};

use super::filters::Query;
use crate::api;
use crate::flow::{Show, live};
use crate::task::{on_change, spawn_for};
use crate::widgets::Confirmation;

/// The games that are selected in the library.
#[derive(Clone, Copy)]
pub struct Selection {
    ids: RwSignal<Vec<GameId>>,
    /// Whether every game that matches the filter is selected, on all pages.
    is_all: RwSignal<bool>,
    /// The ids of the games on the current page.
    pub shown: StoredValue<Vec<GameId>>,
    /// The message shown above the list, such as the result of a deletion.
    pub notice: RwSignal<Option<String>>,
}

impl Selection {
    /// Makes an empty selection. It is kept from page to page, and cleared when the filter changes.
    pub fn new(query: Query) -> Selection {
        let selection = Selection {
            ids: RwSignal::default(),
            is_all: RwSignal::default(),
            shown: StoredValue::default(),
            notice: RwSignal::default(),
        };
        let filter = Memo::new(move |_| Filter { sort: Default::default(), ..query.filter() });
        on_change(move || filter.get(), move |_, _| selection.clear());
        selection
    }

    pub fn has(self, id: &GameId) -> bool {
        self.is_all.get() || self.ids.read().contains(id)
    }

    pub fn toggle(self, id: GameId) {
        if self.is_all.get_untracked() {
            self.is_all.set(false);
            self.ids.set(self.shown.get_value());
        }
        let mut ids = self.ids.write();
        match ids.iter().position(|own| *own == id) {
            Some(index) => _ = ids.remove(index),
            None => ids.push(id),
        }
    }

    pub fn select_all(self) {
        self.is_all.set(true);
    }

    fn clear(self) {
        self.ids.set(Vec::new());
        self.is_all.set(false);
    }

    /// Removes a deleted game from the selection.
    pub fn remove(self, id: &GameId) {
        self.ids.write().retain(|own| own != id);
    }
}

fn with_commas(ids: &[GameId]) -> String {
    Vec::from_iter(ids.iter().map(GameId::as_str)).join(",")
}

pub fn games(count: usize) -> String {
    model::counted(count, "game")
}

/// Calls `step` until the deletion is done, and reports the progress in `notice`. `step` is given true until
/// a game has been deleted. `why_kept` ends the sentence about any games that were not deleted.
pub async fn delete_in_steps<F: Future<Output = Result<Deletion, ApiError>>>(
    notice: RwSignal<Option<String>>,
    why_kept: &str,
    step: impl Fn(bool) -> F,
) {
    let mut total = 0;
    let end = loop {
        notice.set(Some(format!("Deleting… {} so far.", games(total))));
        match step(total == 0).await {
            Ok(Deletion { deleted, kept, is_done }) => {
                total += deleted;
                if is_done {
                    break if kept == 0 {
                        String::new()
                    } else {
                        format!("{} kept, {why_kept}.", games(kept))
                    };
                }
            }
            Err(error) => break error.message,
        }
    };
    notice.set(Some(format!("{} deleted. {end}", games(total))));
}

/// The bar with the actions on the selected games. `total` is how many games match the filter.
#[component]
pub fn SelectionBar(
    selection: Selection,
    query: Query,
    total: RwSignal<usize>,
    refresh: Callback<()>,
) -> impl IntoView {
    let Selection { ids, is_all, notice, .. } = selection;
    let count = Memo::new(move |_| if is_all.get() { total.get() } else { ids.read().len() });
    let is_too_many = move || !is_all.get() && count.get() > Filter::MAX_IDS;
    let is_asking = RwSignal::new(false);
    on_change(move || count.get(), move |_, _| is_asking.set(false));
    let download = move || {
        if is_all.get() {
            format!("{}{}", GameList::PGN_PATH, query.filter_text())
        } else {
            format!("{}?ids={}", GameList::PGN_PATH, with_commas(&ids.read()))
        }
    };
    let delete = move || {
        let expected = is_all.get().then(|| total.get());
        let filter = if is_all.get() {
            query.filter()
        } else {
            Filter { ids: Some(with_commas(&ids.read())), ..Filter::default() }
        };
        spawn_for(notice, async move {
            selection.clear();
            let step = |is_first: bool| api::delete_games(filter.clone(), expected.filter(|_| is_first));
            delete_in_steps(notice, "because they also belong to another player", step).await;
            refresh.run(());
        });
    };
    let too_many = || view! { <span>{format!("Select at most {}, or all", Filter::MAX_IDS)}</span> };
    view! {
        <Show when=move || { count.get() > 0 }>
            <div class="selection card" role="group" aria-label="Selected games">
                <b>{live(move || format!("{} selected", count.get()))}</b>
                <Show when=move || !is_too_many() fallback=too_many>
                    <a class="button" href=download download="">"Download"</a>
                    <button type="button" class="button danger" on:click=move |_| is_asking.set(true)>"Delete"</button>
                </Show>
                <button type="button" class="button" on:click=move |_| selection.clear()>"Clear"</button>
                <Show when=is_asking>
                    <Confirmation
                        question=format!("Delete {} permanently?", games(count.get_untracked()))
                        answer="Yes, delete"
                        on_confirm=delete
                        on_close=move || is_asking.set(false)
                    />
                </Show>
            </div>
        </Show>
    }
}
