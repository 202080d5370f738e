//! The HTTP front: pages, server functions, the WebSocket and the site's files.

mod guard;
mod identity;
mod socket;
mod transfer;

use std::path::Path;
use std::sync::Arc;

use app::service::GameService;
use axum::http::request::Parts;
use axum::http::{HeaderName, HeaderValue, StatusCode};
use axum::response::IntoResponse;
use axum::routing::{get, post};
use axum::{Router, middleware};
use leptos::config::LeptosOptions;
use leptos::context::{provide_context, use_context};
use leptos_axum::LeptosRoutes;
use model::{Import, Shelf, Update};
use tower_http::services::ServeDir;
use tower_http::set_header::SetResponseHeaderLayer;

use crate::service::{Caller, Service};

const HEADERS: [(&str, &str); 5] = [
    // File names do not change between builds, so browsers must ask whether their copy is current.
    // Pages differ from one visitor to the next, so proxies must keep none.
    ("cache-control", "private, no-cache"),
    // No other site may frame a page and steer the user's clicks, or load a file as its own.
    ("x-frame-options", "DENY"),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    // A game's address lets anyone watch it.
    ("referrer-policy", "same-origin"),
];

/// Gives pages and server functions the games, as the sender of their request sees them.
fn supply_games() {
    if let Some(caller) = use_context::<Parts>().and_then(|mut request| request.extensions.remove::<Caller>())
    {
        provide_context::<Arc<dyn GameService>>(Arc::new(caller));
    }
}

pub fn router(site: LeptosOptions, service: Arc<Service>) -> Router {
    let shell = {
        let site = site.clone();
        move || app::shell(site.clone())
    };
    let not_found_page = get(leptos_axum::render_app_async_with_context(supply_games, shell.clone()));
    let files = ServeDir::new(&*site.site_root)
        .precompressed_br()
        .precompressed_gzip()
        .not_found_service(not_found_page);

    let mut router = Router::new()
        .route(Update::PATH, get(socket::upgrade))
        .route(Import::PATH, post(transfer::import))
        .route(Shelf::PGN_PATH, get(transfer::all_games))
        .route("/game/{id}/pgn", get(transfer::one_game))
        .route("/game/{id}/pdn", get(transfer::one_game))
        .route("/owner/{secret}", get(identity::become_owner))
        .leptos_routes_with_context(&site, leptos_axum::generate_route_list(app::App), supply_games, shell)
        .fallback_service(files)
        .layer(middleware::from_fn(guard::api))
        .layer(middleware::from_fn_with_state(service, identity::identify));
    for (name, value) in HEADERS {
        let (name, value) = (HeaderName::from_static(name), HeaderValue::from_static(value));
        router = router.layer(SetResponseHeaderLayer::if_not_present(name, value));
    }
    if let Some(complaint) = missing_site(&site) {
        tracing::warn!("{complaint}");
        router = router.layer(middleware::from_fn(
            move |request: axum::extract::Request, next: middleware::Next| {
                let complaint = complaint.clone();
                async move {
                    match guard::is_api(&request) {
                        true => next.run(request).await,
                        false => (StatusCode::SERVICE_UNAVAILABLE, complaint).into_response(),
                    }
                }
            },
        ));
    }
    router.with_state(site)
}

/// Without its wasm file a page would look right and do nothing, so only the API is served.
fn missing_site(site: &LeptosOptions) -> Option<String> {
    let wasm = Path::new(&*site.site_root).join("pkg/hoplite.wasm");
    (!wasm.exists())
        .then(|| format!("The site has not been built: {} is missing. Run scripts/play.", wasm.display()))
}
