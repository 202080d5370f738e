//! The HTTP front: pages, server functions, the WebSocket and the site's files.

mod guard;
mod socket;

use std::path::Path;
use std::sync::Arc;

use app::model::Update;
use app::service::GameService;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::IntoResponse;
use axum::routing::get;
use axum::{Router, middleware};
use leptos::config::LeptosOptions;
use leptos::context::provide_context;
use leptos_axum::LeptosRoutes;
use tower_http::services::ServeDir;
use tower_http::set_header::SetResponseHeaderLayer;

use crate::service::Service;

pub fn router(site: LeptosOptions, service: Arc<Service>) -> Router {
    let games: Arc<dyn GameService> = service.clone();
    let supply_games = move || provide_context(Arc::clone(&games));
    let shell = {
        let site = site.clone();
        move || app::shell(site.clone())
    };
    let not_found_page = get(leptos_axum::render_app_async_with_context(supply_games.clone(), shell.clone()));
    let files = ServeDir::new(&*site.site_root)
        .precompressed_br()
        .precompressed_gzip()
        .not_found_service(not_found_page);

    let mut router = Router::new()
        .route(Update::PATH, get(socket::upgrade).with_state(service))
        .leptos_routes_with_context(&site, leptos_axum::generate_route_list(app::App), supply_games, shell)
        .fallback_service(files)
        .layer(middleware::from_fn(guard::api))
        // File names do not change between builds, so browsers must ask whether their copy is current.
        .layer(SetResponseHeaderLayer::if_not_present(
            header::CACHE_CONTROL,
            HeaderValue::from_static("no-cache"),
        ));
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
