//! The HTTP layer: pages, server functions, the WebSocket and the site's files.

mod connections;
mod cookies;
mod guard;
mod identity;
mod links;
mod policy;
mod priority;
mod site;
mod socket;
mod state;
mod studies;
mod transfer;

use std::net::SocketAddr;

use axum::extract::DefaultBodyLimit;
use axum::http::request::Parts;
use axum::http::{Extensions, HeaderMap, StatusCode, Version};
use axum::routing::{get, post};
use axum::{Extension, Router, middleware};
use backend::{Caller, blocking};
use leptos::config::LeptosOptions;
use leptos::context::{provide_context, use_context};
use leptos_axum::LeptosRoutes;
use model::{GameList, Import, Picture, Profile, Study, Update};
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::compression::CompressionLayer;

pub use connections::serve;
pub use site::Site;

pub use state::ServerState;

/// Gives pages and server functions the `Caller` of their request.
fn supply_context() {
    policy::restrict_page();
    if let Some(caller) = use_context::<Parts>().and_then(|mut request| request.extensions.remove::<Caller>())
    {
        provide_context(caller);
    }
}

/// Builds all the routes. A request passes through the middleware layers from the last listed to the first.
pub fn router(site: Site, address: SocketAddr, state: ServerState) -> Router {
    let options = LeptosOptions::builder().output_name("hoplite").site_addr(address).build();
    let shell = {
        let options = options.clone();
        move || app::shell(options.clone())
    };
    let not_found_page = get(leptos_axum::render_app_async_with_context(supply_context, shell.clone()));
    let routes = Router::new()
        .route(Update::PATH, get(socket::upgrade))
        .route(Import::PATH, post(transfer::import))
        .route(GameList::PGN_PATH, get(transfer::all_games))
        .route(GameList::BACKUP_PATH, get(transfer::backup))
        .route("/game/{id}/pgn", get(transfer::one_game))
        .route("/game/{id}/pdn", get(transfer::one_game))
        .route("/study/{id}/pgn", get(studies::download))
        .route(Study::UPLOAD_PATH, post(studies::upload))
        .route(Picture::PATH, get(studies::diagram))
        .route("/tournament/{id}/pgn", get(transfer::tournament_games))
        .route("/tournament/{id}/pdn", get(transfer::tournament_games))
        .route("/tournament/{id}/csv", get(transfer::crosstable))
        .route(
            &format!("{}/{{secret}}", Profile::OWNER_LINK_PATH),
            get(links::become_owner).post(links::become_owner),
        )
        .route(Profile::REVOKE_PATH, post(links::revoke))
        .route(
            &format!("{}/{{secret}}", Profile::LINK_PATH),
            get(links::become_guest).post(links::become_guest),
        )
        .leptos_routes_with_context(
            &options,
            leptos_axum::generate_route_list(app::App),
            supply_context,
            shell,
        )
        .with_state(options);
    let routes = site.serve(routes, not_found_page);
    // Only pages are compressed here. The site's files are compressed already, and compressing a snapshot
    // would take longer than it saves.
    let only_pages = |_: StatusCode, _: Version, headers: &HeaderMap, _: &Extensions| guard::is_page(headers);
    policy::with_headers(
        routes
            .layer(DefaultBodyLimit::max(Study::MAX_BYTES))
            .layer(middleware::from_fn(guard::api))
            .layer(middleware::from_fn(identity::identify))
            .layer(Extension(state))
            .layer(CompressionLayer::new().compress_when(only_pages))
            .layer(middleware::from_fn(priority::assign))
            .layer(CatchPanicLayer::custom(|_| guard::refuse(&blocking::panicked()))),
    )
}
