//! The page of stored games, `/games`. Its filters live in the address, so a reload or the back
//! button keeps them.

mod card;
mod deletion;
mod filters;
mod history;
mod import;
mod reviews;
mod selection;
mod table;
mod uploads;

use engine::search::Level;
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use leptos_meta::Title;
use model::{ApiError, GameList, ImportList, Summary, counted};

use crate::address::Address;
use crate::flow::live;
use crate::resource::resource;
use crate::settings::Settings;
use crate::task::{retry_if_unreachable, spawn_for};
use crate::widgets::{DialogHandle, LibraryTabs, Segments, portrait};
use crate::{api, paths};
use card::GameCard;
use filters::{Filters, Query};
use history::ImportHistory;
use import::ImportDialog;
use reviews::{ReviewProgress, Reviews};
use selection::{Selection, SelectionBar};
use table::GameTable;

/// How often the list is loaded again while the server finishes a deletion.
const DELETION_POLL_MILLIS: u32 = 1_500;

/// The library page: the import button, the filters and the list of games.
#[component]
pub fn LibraryPage() -> impl IntoView {
    let query = Query::from_address();
    let changes = RwSignal::new(0);
    let refresh = Callback::new(move |()| *changes.write() += 1);
    let selection = Selection::new(query);
    let total = RwSignal::new(0);
    let has_guests = RwSignal::new(false);
    let importer = DialogHandle::default();
    let list = resource(
        move || (query.filter(), query.page(), changes.get()),
        |(filter, page, _)| api::games(Some(filter), Some(page.saturating_mul(GameList::PAGE))),
    );
    let listing = move |list: Result<GameList, ApiError>| match list {
        Ok(list) => {
            let GameList { total: matching, has_guests: found_guests, .. } = list;
            Effect::new(move || {
                total.set(matching);
                has_guests.set(found_guests);
                selection.forget_deleted();
            });
            view! { <Listing list query selection importer refresh /> }.into_any()
        }
        Err(error) => {
            retry_if_unreachable(&error, move || refresh.run(()));
            view! { <p class="notice" role="alert">{error.message}</p> }.into_any()
        }
    };
    let reviews = Reviews::follow(selection.notice, refresh);
    view! {
        <Title text="Your games: Hoplite" />
        <main class="page library">
            <header>
                <h1>"Your games"</h1>
                <ImportDialog dialog=importer on_imported=refresh notice=selection.notice />
            </header>
            <LibraryTabs current=paths::LIBRARY />
            <Filters query has_guests />
            <div class="outcome" role="alert">{live(move || selection.notice.get().map(|notice| view! { <p class="prompt">{notice}</p> }))}</div>
            <ReviewProgress reviews />
            <Transition>{live(move || list.get().map(listing))}</Transition>
            <SelectionBar selection query total reviews refresh />
        </main>
    }
}

/// One page of the games that match the filters, with their count and the links to other pages.
#[component]
fn Listing(
    list: GameList,
    query: Query,
    selection: Selection,
    importer: DialogHandle,
    refresh: Callback<()>,
) -> impl IntoView {
    let GameList { total, by_name, games, is_guest, being_deleted, imports, has_more_imports, .. } = list;
    let is_filtered = untrack(|| !query.filter().is_everything());
    let page = untrack(|| query.page());
    let last_page = total.saturating_sub(1) / GameList::PAGE;
    let address = Address::of_this_page();
    Effect::new(move || {
        // The last games of the last page have been deleted.
        if page > last_page {
            address.replace(untrack(|| query.page_address(last_page)));
        }
        if being_deleted > 0 {
            spawn_for(StoredValue::new(()), async move {
                TimeoutFuture::new(DELETION_POLL_MILLIS).await;
                refresh.run(());
            });
        }
    });
    let is_one_import = untrack(|| query.filter().import.is_some());
    let count = match (total, is_filtered) {
        (0, false) => "No games yet.".into(),
        (0, true) => "No games match.".into(),
        _ if (1..total).contains(&by_name) => {
            format!("{}, with that player's {by_name} listed first", counted(total, "game"))
        }
        _ => counted(total, "game"),
    };
    // The download link follows the filters at once, even while the list is still loading.
    let download = move || format!("{}{}", GameList::PGN_PATH, query.filter_text());
    let download_label = move || {
        let filter = query.filter();
        let format = filter.variant.unwrap_or_default().style().format;
        format!("Download {} as {format}", if filter.is_everything() { "all" } else { "these" })
    };
    let settings = Settings::current();
    let is_table = Memo::new(move |_| settings.get().table);
    let games = move || {
        if is_table.get() && total > 0 {
            return view! { <GameTable games=games.clone() selection /> }.into_any();
        }
        let card = |game: &Summary| view! { <GameCard game=game.clone() selection on_deleted=refresh /> };
        view! { <ul class="games">{games.iter().map(card).collect_view()}</ul> }.into_any()
    };
    let link = move |label: &'static str, to: Option<usize>| {
        to.map(|page| view! { <a class="button" href=untrack(|| query.page_address(page))>{label}</a> })
    };
    view! {
        {(being_deleted > 0).then(|| view! { <p class="prompt">{format!("Still deleting {}…", counted(being_deleted, "game"))}</p> })}
        <ImportHistory latest=ImportList { imports, has_more: has_more_imports } notice=selection.notice refresh />
        <div class="count">
            <p role="status">{count}{is_one_import.then(|| view! { " from one import. " <a href=paths::LIBRARY>"Show all"</a> })}</p>
            {(total > 0).then(|| view! {
                <button type="button" class="link" on:click=move |_| selection.select_all()>"Select all"</button>
                <a href=download download="">{live(download_label)}</a>
                <Segments
                    legend="View"
                    options=vec![(false, "Cards"), (true, "Table")]
                    chosen=is_table
                    choose=move |table| settings.change(|own| own.table = table)
                />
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
        {live(games)}
        {(last_page > 0).then(|| view! {
            <nav class="pages" aria-label="Pages" data-repeats="">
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
