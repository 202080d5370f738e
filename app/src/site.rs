//! What all pages share: the document, the header and the routes.

use leptos::prelude::*;
use leptos_meta::{MetaTags, Title, provide_meta_context};
use leptos_router::components::{Outlet, ParentRoute, Route, Router, Routes};
use leptos_router::hooks::use_location;
use leptos_router::{SsrMode, path};

use crate::address::Address;
use crate::arena::Inbox;
use crate::drafts::Drafts;
use crate::news::NewsToasts;
use crate::pages::analysis::AnalysisPage;
use crate::pages::club::{ClubPage, TournamentPage, WallPage};
use crate::pages::editor::EditorPage;
use crate::pages::learn::{CoursePage, EndingsPage, GuidePage};
use crate::pages::library::LibraryPage;
use crate::pages::play::PlayPage;
use crate::pages::progress::ProgressPage;
use crate::pages::puzzles::PuzzlePage;
use crate::pages::studies::{RepertoirePage, StudiesPage, WorksheetPage};
use crate::paths;
use crate::resource::FromBytes;
use crate::settings::{Settings, SettingsMenu};
use crate::sound::Sounds;
use crate::task::on_window;
use crate::widgets::{ErrorPage, Icon, ignore_second_clicks};

/// The HTML document around the app.
pub fn shell(options: LeptosOptions) -> impl IntoView {
    view! {
        <!DOCTYPE html>
        <html lang="en">
            <head>
                <meta charset="utf-8" />
                <meta name="viewport" content="width=device-width, initial-scale=1" />
                <link rel="icon" href="/favicon.svg" />
                <link rel="apple-touch-icon" href="/icons/192.png" />
                <link rel="manifest" href="/manifest.json" />
                <link rel="stylesheet" href="/pkg/hoplite.css" />
                <AutoReload options=options.clone() />
                <HydrationScripts options />
                <MetaTags />
            </head>
            <body>
                <App />
            </body>
        </html>
    }
}

/// The root component: the shared state, the header and the routes.
#[component]
pub fn App() -> impl IntoView {
    provide_meta_context();
    let settings = Settings::provide();
    provide_context(Inbox::default());
    Drafts::provide();
    Sounds::current().start_on_input();
    ignore_second_clicks();
    // Pages render asynchronously, so that the board is in the first HTML.
    view! {
        <Title text="Hoplite: sacrifice chess" />
        <div
            class="site"
            data-theme=move || settings.get().theme.name()
            data-board=move || settings.get().board.name()
            data-pieces=move || settings.get().pieces.name()
            data-numbers=move || settings.get().numbers.to_string()
            style=move || format!("--size:{}", settings.get().size)
        >
            <Router>
                <Header />
                <NewsToasts />
                <Routes fallback=|| view! { <ErrorPage message="There is no page at this address." status=404 /> }>
                    // One view serves these paths, so the first move on `/` does not rebuild the board.
                    <ParentRoute path=path!("") view=|| with_outlet(PlayPage()) ssr=SsrMode::Async>
                        <Route path=path!("") view=|| () />
                        <Route path=path!("checkers") view=|| () />
                        <Route path=path!("game/:id") view=|| () />
                    </ParentRoute>
                    // Likewise, saving an analysis gives it an address without rebuilding it.
                    <ParentRoute path=path!("analysis") view=|| with_outlet(AnalysisPage()) ssr=SsrMode::Async>
                        <Route path=path!("") view=|| () />
                        <Route path=path!(":id") view=|| () />
                    </ParentRoute>
                    <Route path=path!("studies") view=StudiesPage ssr=SsrMode::Async />
                    <Route path=path!("study/:id") view=AnalysisPage ssr=SsrMode::Async />
                    <Route path=path!("study/:id/practice") view=RepertoirePage ssr=SsrMode::Async />
                    <Route path=path!("study/:id/worksheet") view=WorksheetPage ssr=SsrMode::Async />
                    <Route path=path!("puzzles/worksheet") view=WorksheetPage ssr=SsrMode::Async />
                    <Route path=path!("editor") view=EditorPage ssr=SsrMode::Async />
                    <Route path=path!("puzzles") view=PuzzlePage ssr=SsrMode::Async />
                    <Route path=path!("games") view=LibraryPage ssr=SsrMode::Async />
                    <Route path=path!("club") view=ClubPage ssr=SsrMode::Async />
                    <Route path=path!("tournament/:id") view=TournamentPage ssr=SsrMode::Async />
                    <Route path=path!("tournament/:id/wall") view=WallPage ssr=SsrMode::Async />
                    <Route path=path!("progress") view=ProgressPage ssr=SsrMode::Async />
                    <Route path=path!("learn/endings") view=EndingsPage ssr=SsrMode::Async />
                    <Route path=path!("learn/guide") view=GuidePage ssr=SsrMode::Async />
                    <ParentRoute path=path!("learn") view=|| with_outlet(CoursePage()) ssr=SsrMode::Async>
                        <Route path=path!("") view=|| () />
                        <Route path=path!("tactics") view=|| () />
                        <Route path=path!("sacrifice") view=|| () />
                        <Route path=path!("checkers") view=|| () />
                    </ParentRoute>
                </Routes>
            </Router>
        </div>
    }
}

/// Adds the place for a child route's view to a page. Those views are empty, but the router changes the address
/// bar only once it has drawn them.
fn with_outlet(page: impl IntoView) -> impl IntoView {
    view! { {page}<Outlet /> }
}

/// Whether the user is a guest on a shared server. That changes only when a link loads the site afresh.
fn is_guest() -> bool {
    #[cfg(feature = "ssr")]
    let on_the_server = crate::api::is_guest;
    #[cfg(not(feature = "ssr"))]
    let on_the_server = || false;
    SharedValue::<bool, FromBytes>::new_with_encoding(on_the_server).into_inner()
}

/// Works around a router bug. After Back or Forward, the router can be wrong about the current address, and a
/// link to that wrong address then leaves the address bar unchanged. Navigating to the real address corrects
/// it.
fn keep_router_in_step() {
    let address = Address::of_this_page();
    on_window(leptos::ev::popstate, move |_| {
        let location = window().location();
        address.replace(
            [location.pathname(), location.search(), location.hash()].map(Result::unwrap_or_default).concat(),
        );
    });
}

/// The site's header: the logo, the links to the pages, and the settings menu.
#[component]
fn Header() -> impl IntoView {
    keep_router_in_step();
    let path = use_location().pathname;
    let is_playing = move || path.with(|path| paths::is_play(path));
    let link = move |icon: Icon,
                     label: &'static str,
                     pages: &'static [&'static str],
                     address: Signal<Option<String>>| {
        let is_current = move || pages.iter().any(|own| path.read().starts_with(own));
        let href = move || address.get().unwrap_or_else(|| pages[0].into());
        view! { <a href=href aria-current=move || is_current().then_some("page")>{icon.view()}<span>{label}</span></a> }
    };
    let drafts = Drafts::current();
    let first = Signal::stored(None);
    // From any other page, "Play" leads back to the game that the user left.
    let last_game = Memo::new(move |last: Option<&String>| {
        if is_playing() { path.get() } else { last.cloned().unwrap_or_else(|| paths::HOME.into()) }
    });
    // A memo only tracks its sources once it has been read.
    Effect::new(move || last_game.with(|_| ()));
    view! {
        <header class="site-header">
            <a class="brand" href=paths::HOME>
                <img src="/favicon.svg" alt="" />
                <span>"Hoplite"</span>
            </a>
            <nav aria-label="Site">
                <a href=move || if is_playing() { paths::HOME.into() } else { last_game.get() } aria-current=move || is_playing().then_some("page")>
                    {Icon::Resume.view()}<span>"Play"</span>
                </a>
                {link(Icon::People, "Club", &[paths::CLUB, paths::TOURNAMENTS], first)}
                {link(Icon::Target, "Puzzles", &[paths::PUZZLES], first)}
                {link(Icon::Lens, "Analysis", &[paths::ANALYSIS, paths::EDITOR, paths::STUDY], Signal::derive(move || drafts.latest_address()))}
                {link(Icon::Folder, "Games", &[paths::LIBRARY, paths::STUDIES], first)}
                {link(Icon::Chart, "Progress", &[paths::PROGRESS], first)}
                {link(Icon::Book, "Learn", &[paths::LEARN], first)}
            </nav>
            {is_guest().then(|| view! {
                <a class="guest-badge" href=format!("{}#you", paths::PROGRESS) title="You are a guest on this server">"Guest"</a>
            })}
            <SettingsMenu />
        </header>
    }
}
