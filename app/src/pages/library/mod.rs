//! The page of stored games, `/games`. Its filters live in the address, so a reload or the back
//! button keeps them.

mod card;
mod filters;
mod history;
mod import;
mod selection;
mod uploads;

use engine::search::Level;
use leptos::prelude::*;
use leptos_meta::Title;
use leptos_router::NavigateOptions;
use leptos_router::hooks::use_navigate;
use model::{ApiError, GameList};

use crate::flow::live;
use crate::resource::resource;
use crate::task::retry_if_unreachable;
use crate::widgets::{DialogHandle, portrait};
use crate::{api, paths};
use card::GameCard;
use filters::{Filters, Query};
use history::ImportHistory;
use import::ImportDialog;
use selection::{Selection, SelectionBar};

/// The library page: the import button, the filters and the list of games.
#[component]
pub fn LibraryPage() -> impl IntoView {
    let query = Query::from_address();
    let changes = RwSignal::new(0);
    let refresh = Callback::new(move |()| *changes.write() += 1);
    let selection = Selection::new(query);
    let total = RwSignal::new(0);
    let importer = DialogHandle::default();
    let list = resource(
        move || (query.filter(), query.page(), changes.get()),
        |(filter, page, _)| api::games(Some(filter), Some(page.saturating_mul(GameList::PAGE))),
    );
    let listing = move |list: Result<GameList, ApiError>| match list {
        Ok(list) => view! { <Listing list query selection matching=total importer refresh /> }.into_any(),
        Err(error) => {
            retry_if_unreachable(&error, move || refresh.run(()));
            view! { <p class="notice" role="alert">{error.message}</p> }.into_any()
        }
    };
    view! {
        <Title text="Your games: Hoplite" />
        <main class="page library">
            <header>
                <h1>"Your games"</h1>
                <ImportDialog dialog=importer on_imported=refresh notice=selection.notice />
            </header>
            <Filters query />
            <div class="outcome" role="alert">{live(move || selection.notice.get().map(|notice| view! { <p class="prompt">{notice}</p> }))}</div>
            <Transition>{live(move || list.get().map(listing))}</Transition>
            <SelectionBar selection query total refresh />
        </main>
    }
}

/// One page of the games that match the filters, with their count and the links to other pages.
#[component]
fn Listing(
    list: GameList,
    query: Query,
    selection: Selection,
    matching: RwSignal<usize>,
    importer: DialogHandle,
    refresh: Callback<()>,
) -> impl IntoView {
    let GameList { total, games, is_guest, imports } = list;
    selection.shown.set_value(games.iter().map(|game| game.id.clone()).collect());
    let is_filtered = untrack(|| !query.filter().is_everything());
    let page = untrack(|| query.page());
    let last_page = total.saturating_sub(1) / GameList::PAGE;
    let navigate = use_navigate();
    Effect::new(move || {
        matching.set(total);
        // The last games of the last page have been deleted.
        if page > last_page {
            navigate(
                &untrack(|| query.page_address(last_page)),
                NavigateOptions { replace: true, ..Default::default() },
            );
        }
    });
    let is_one_import = untrack(|| query.filter().import.is_some());
    let count = match (total, is_filtered) {
        (0, false) => "No games yet.".into(),
        (0, true) => "No game matches.".into(),
        _ => selection::games(total),
    };
    // The download link follows the filters at once, even while the list is still loading.
    let download = move || format!("{}{}", GameList::PGN_PATH, query.filter_text());
    let download_label = move || {
        let filter = query.filter();
        let format = filter.variant.unwrap_or_default().style().format;
        format!("Download {} as {format}", if filter.is_everything() { "all" } else { "these" })
    };
    let link = move |label: &'static str, to: Option<usize>| {
        to.map(|page| view! { <a class="button" href=untrack(|| query.page_address(page))>{label}</a> })
    };
    view! {
        <ImportHistory imports notice=selection.notice refresh />
        <div class="count">
            <p role="status">{count}{is_one_import.then(|| view! { " from one import. " <a href=paths::LIBRARY>"Show all"</a> })}</p>
            {(total > 0).then(|| view! {
                <button type="button" class="link" on:click=move |_| selection.select_all()>"Select all"</button>
                <a href=download download="">{live(download_label)}</a>
            })}
        </div>
        {(total == 0 && !is_filtered).then(|| view! {
            <div class="empty-state card">
                {portrait(Level::MIDDLE)}
                <h2>"Your library starts here"</h2>
                <p>"Every game that you play is kept, with its review and your notes. Games from other sites are welcome too."</p>
                <div class="actions">
                    <a class="button primary" href=paths::HOME>"Start your first game"</a>
                    <button type="button" class="button" on:click=move |_| importer.open()>"Import a PGN file"</button>
                </div>
            </div>
        })}
        <ul class="games">{games.into_iter().map(|game| view! { <GameCard game selection on_deleted=refresh /> }).collect_view()}</ul>
        {(last_page > 0).then(|| view! {
            <nav class="pages" aria-label="Pages">
                {link("Previous", page.checked_sub(1).map(|page| page.min(last_page)))}
                <span>{(page <= last_page).then(|| format!("Page {} of {}", page + 1, last_page + 1))}</span>
                {link("Next", (page < last_page).then(|| page + 1))}
            </nav>
        })}
        {(!is_guest && (total > 0 || is_filtered)).then(|| view! {
            <p class="footnote">
                <a href=GameList::BACKUP_PATH download="">"Download a backup"</a>
                " of every game, review and puzzle result. The command " <code>"hoplite restore"</code> " brings it back."
            </p>
        })}
        {is_guest.then(|| view! {
            <p class="footnote">
                "You are a guest here, so you see only this browser's games. If this is your server, open the owner's link that it printed when it started."
            </p>
        })}
    }
}
