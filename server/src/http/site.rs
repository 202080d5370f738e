//! The site's files: from inside the binary, or from the folder in which cargo-leptos built them.

use std::env;
use std::path::PathBuf;

use axum::Router;
use axum::extract::Request;
use axum::http::StatusCode;
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::MethodRouter;
use tower_http::services::ServeDir;

use super::guard;

/// Where the site's files (wasm, scripts, styles and images) come from.
pub enum Site {
    #[cfg(feature = "site")]
    Embedded,
    Folder(PathBuf),
    /// No files were found. Without its wasm file a page would look right and do nothing, so only the API is
    /// served.
    Missing,
}

impl Site {
    pub const MISSING_MESSAGE: &str = "This Hoplite was built without its site, so it can show no pages. \
        Build it with: cargo build --release";

    /// Uses the folder that cargo-leptos names when it runs the server, and otherwise the site of this build.
    pub fn find() -> Site {
        env::var_os("LEPTOS_SITE_ROOT")
            .map_or_else(Site::of_this_build, |folder| Site::in_folder(folder.into()))
    }

    #[cfg(feature = "site")]
    fn of_this_build() -> Site {
        Site::Embedded
    }

    /// cargo-leptos leaves the site in `target/site`, and the binary in `target/debug` or `target/release`.
    #[cfg(not(feature = "site"))]
    fn of_this_build() -> Site {
        let binary = env::current_exe().unwrap_or_default();
        binary.ancestors().nth(2).map_or(Site::Missing, |target| Site::in_folder(target.join("site")))
    }

    fn in_folder(folder: PathBuf) -> Site {
        if folder.join("pkg/hoplite.wasm").exists() { Site::Folder(folder) } else { Site::Missing }
    }

    /// Adds the site's files to the routes. Any other address gets `not_found_page`.
    pub fn serve(self, routes: Router, not_found_page: MethodRouter) -> Router {
        match self {
            #[cfg(feature = "site")]
            Site::Embedded => {
                let files = memory_serve::load!().index_file(None).enable_brotli(true).enable_gzip(true);
                let files = files.cache_control(memory_serve::CacheControl::Custom(super::policy::CACHING));
                routes.merge(files.into_router()).fallback_service(not_found_page)
            }
            Site::Folder(folder) => {
                let files = ServeDir::new(folder).precompressed_br().precompressed_gzip();
                routes.fallback_service(files.not_found_service(not_found_page))
            }
            Site::Missing => routes.layer(middleware::from_fn(refuse_pages)),
        }
    }
}

async fn refuse_pages(request: Request, next: Next) -> Response {
    if guard::is_api(&request) {
        next.run(request).await
    } else {
        (StatusCode::SERVICE_UNAVAILABLE, Site::MISSING_MESSAGE).into_response()
    }
}
