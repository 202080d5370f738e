//! The site's files: from inside the binary if it has them, and otherwise from a folder.

use std::path::PathBuf;

use axum::Router;
use axum::extract::Request;
use axum::http::StatusCode;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use memory_serve::CacheControl;

use super::{guard, policy};

const WASM: &str = "pkg/hoplite.wasm";

pub enum Site {
    Embedded,
    Folder(PathBuf),
    /// Without its wasm file a page would look right and do nothing, so only the API is served.
    Missing,
}

impl Site {
    pub const COMPLAINT: &str = "This Hoplite was built without its site, so it can show no pages. \
        Build it with scripts/install, or with: scripts/env cargo leptos build --release --precompress";

    /// The folder is where cargo-leptos says it is, or else `target/site` beside `target/debug/hoplite`.
    pub fn find() -> Site {
        if server::embedded_site().manifest().get(&format!("/{WASM}")).is_some() {
            return Site::Embedded;
        }
        let beside_binary = || Some(std::env::current_exe().ok()?.parent()?.parent()?.join("site"));
        let folder = std::env::var_os("LEPTOS_SITE_ROOT").map(PathBuf::from).or_else(beside_binary);
        folder.filter(|folder| folder.join(WASM).exists()).map_or(Site::Missing, Site::Folder)
    }
}

pub fn embedded() -> Router {
    let files = server::embedded_site().index_file(None).enable_brotli(true).enable_gzip(true);
    files.cache_control(CacheControl::Custom(policy::CACHING)).into_router()
}

pub async fn missing(request: Request, next: Next) -> Response {
    if guard::is_api(&request) {
        next.run(request).await
    } else {
        (StatusCode::SERVICE_UNAVAILABLE, Site::COMPLAINT).into_response()
    }
}
