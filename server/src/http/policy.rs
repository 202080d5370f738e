//! The headers that tell a browser what it may do with a response.

use axum::Router;
use axum::http::{HeaderName, HeaderValue, header};
use leptos::context::use_context;
use leptos::nonce::use_nonce;
use leptos_axum::ResponseOptions;
use tower_http::set_header::SetResponseHeaderLayer;

/// File names do not change between builds, so browsers must ask whether their copy is current.
/// Pages differ from one visitor to the next, so proxies must keep none.
pub const CACHING: &str = "private, no-cache";

const HEADERS: [(&str, &str); 6] = [
    ("cache-control", CACHING),
    // A response that is not a page may load and run nothing.
    ("content-security-policy", "default-src 'none'; frame-ancestors 'none'"),
    // No other site may frame a page and steer the user's clicks, or load a file as its own.
    ("x-frame-options", "DENY"),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    // A game's address lets anyone watch it.
    ("referrer-policy", "same-origin"),
];

pub fn with_headers(router: Router) -> Router {
    HEADERS.into_iter().fold(router, |router, (name, value)| {
        let name = HeaderName::from_static(name);
        let value = HeaderValue::from_static(value);
        router.layer(SetResponseHeaderLayer::if_not_present(name, value))
    })
}

/// Gives the page that is being rendered its content security policy. Only our own files and the
/// scripts that Leptos marks with the nonce may run. Style attributes are allowed because they place the
/// pieces.
pub fn restrict_page() {
    let (Some(nonce), Some(response)) = (use_nonce(), use_context::<ResponseOptions>()) else { return };
    // `cargo leptos watch` announces a rebuild on a socket of its own.
    let reload = if std::env::var_os("LEPTOS_WATCH").is_some() { " ws:" } else { "" };
    let policy = format!(
        "default-src 'self'; script-src 'self' 'nonce-{nonce}' 'wasm-unsafe-eval'; style-src-attr 'unsafe-inline'; \
         connect-src 'self'{reload}; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    );
    if let Ok(policy) = HeaderValue::try_from(policy) {
        response.insert_header(header::CONTENT_SECURITY_POLICY, policy);
    }
}
