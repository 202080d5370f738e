//! The site's files: from inside the binary if it has them, and otherwise from a folder.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hasher};
use std::path::PathBuf;
use std::sync::LazyLock;

use axum::extract::Request;
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use include_dir::{Dir, DirEntry, include_dir};

/// `build.rs` names the folder.
static EMBEDDED: Dir = include_dir!("$HOPLITE_SITE");
const WASM: &str = "pkg/hoplite.wasm";
/// Each encoding and its files' suffix, the smallest first.
const ENCODINGS: [(&str, &str); 2] = [("br", ".br"), ("gzip", ".gz")];

/// Each embedded file's contents and entity tag, by its address.
static FILES: LazyLock<HashMap<String, (&[u8], String)>> = LazyLock::new(|| {
    let (mut files, mut entries) = (HashMap::new(), Vec::from_iter(EMBEDDED.entries()));
    while let Some(entry) = entries.pop() {
        entries.extend(entry.children());
        if let DirEntry::File(file) = entry {
            let mut hash = DefaultHasher::new();
            hash.write(file.contents());
            files.insert(
                format!("/{}", file.path().display()),
                (file.contents(), format!("\"{:x}\"", hash.finish())),
            );
        }
    }
    files
});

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
        if EMBEDDED.contains(WASM) {
            return Site::Embedded;
        }
        let beside_binary = || Some(std::env::current_exe().ok()?.parent()?.parent()?.join("site"));
        let folder = std::env::var_os("LEPTOS_SITE_ROOT").map(PathBuf::from).or_else(beside_binary);
        folder.filter(|folder| folder.join(WASM).exists()).map_or(Site::Missing, Site::Folder)
    }
}

/// Answers with an embedded file, if the request names one.
pub async fn embedded(request: Request, next: Next) -> Response {
    let is_read = [Method::GET, Method::HEAD].contains(request.method());
    match file(request.uri().path(), request.headers()).filter(|_| is_read) {
        Some(response) => response,
        None => next.run(request).await,
    }
}

pub async fn missing(request: Request, next: Next) -> Response {
    match super::guard::is_api(&request) {
        true => next.run(request).await,
        false => (StatusCode::SERVICE_UNAVAILABLE, Site::COMPLAINT).into_response(),
    }
}

fn file(path: &str, asked: &HeaderMap) -> Option<Response> {
    let plain = FILES.get(path)?;
    let packed = ENCODINGS
        .into_iter()
        .filter(|(name, _)| accepts(asked, name))
        .find_map(|(name, suffix)| Some((name, FILES.get(&format!("{path}{suffix}"))?)));
    let (contents, tag) = packed.map_or(plain, |(_, file)| file);
    let about = [(header::ETAG, tag.as_str()), (header::VARY, "accept-encoding")];
    if list(asked, header::IF_NONE_MATCH).any(|known| known.trim_start_matches("W/") == tag) {
        return Some((StatusCode::NOT_MODIFIED, about).into_response());
    }
    let kind = mime_guess::from_path(path).first_raw().unwrap_or("application/octet-stream");
    let encoding = packed.map(|(name, _)| [(header::CONTENT_ENCODING, HeaderValue::from_static(name))]);
    Some((about, [(header::CONTENT_TYPE, kind)], encoding, *contents).into_response())
}

fn list(headers: &HeaderMap, name: header::HeaderName) -> impl Iterator<Item = &str> {
    headers
        .get_all(name)
        .into_iter()
        .filter_map(|line| line.to_str().ok())
        .flat_map(|line| line.split(','))
        .map(str::trim)
}

fn accepts(headers: &HeaderMap, encoding: &str) -> bool {
    list(headers, header::ACCEPT_ENCODING).any(|entry| {
        let (name, weight) = entry.split_once(';').unwrap_or((entry, ""));
        name.trim().eq_ignore_ascii_case(encoding)
            && weight.trim().trim_start_matches("q=").parse() != Ok(0.0)
    })
}
