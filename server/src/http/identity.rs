//! Middleware that checks that a request is meant for this server, and finds out who sent it.

use std::sync::Arc;

use axum::Extension;
use axum::extract::{Path, Request};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, Method, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};
use backend::players::{BrowserKey, Visitor, new_secret};
use backend::{Caller, Sender, links};
use model::{ApiError, ErrorKind};

use super::connections::Connection;
use super::cookies::{self, CookieWriter, OWNER_COOKIE, VISITOR_COOKIE};
use super::guard::{is_api, is_page, refuse};
use super::state::ServerState;
use crate::sharing::Sharing;

/// Puts the [`Caller`] in the request, and gives a new browser its secret.
pub async fn identify(
    Extension(ServerState { backend, sharing, .. }): Extension<ServerState>,
    Extension(connection): Extension<Connection>,
    mut request: Request,
    next: Next,
) -> Response {
    let headers = request.headers();
    let is_api = is_api(&request);
    let host = match check_origin(&sharing, headers, is_api) {
        Ok(host) => host,
        Err(error) if is_api => return refuse(&error),
        Err(error) => return (StatusCode::FORBIDDEN, error.message).into_response(),
    };
    let known_secret = cookies::secret(headers, VISITOR_COOKIE);
    let secret = known_secret.clone().unwrap_or_else(new_secret);
    let owner_secret = cookies::secret(headers, OWNER_COOKIE);
    let browser = BrowserKey::of(&secret);
    let visitor = if sharing.is_owner(owner_secret.as_deref()) {
        Visitor::owner(backend.store.owner().clone(), browser, connection.client)
    } else {
        Visitor::guest(browser, connection.client)
    };
    let cookie_writer = CookieWriter { is_encrypted: sharing.is_encrypted(host.as_ref()) };
    let find_origin = Box::new(move || sharing.origin(host.as_ref()));
    let sender = Sender { visitor, secret: secret.clone(), wants_page: !is_api, find_origin };
    let caller = Caller::new(Arc::clone(&backend), sender);
    // Without a secret, each of a page's parallel requests would be another guest.
    let has_moved_name = known_secret.is_some() && cookies::move_name_to_profile(headers, &caller).await;
    request.extensions_mut().insert(caller.clone());
    request.extensions_mut().insert(cookie_writer);

    let mut response = next.run(request).await;
    if has_moved_name {
        cookies::remove_name(&mut response);
    }
    // Only a page or an API call sets the cookie. A page's files load in parallel, and would each get a new
    // secret.
    if response.status().is_success() && (is_page(response.headers()) || is_api && known_secret.is_none()) {
        cookie_writer.set(&mut response, VISITOR_COOKIE, &secret);
        if let Some(secret) = owner_secret.filter(|_| caller.visitor().is_owner()) {
            cookie_writer.set(&mut response, OWNER_COOKIE, &secret);
        }
    }
    response
}

/// Handles the owner's link: stores the secret in a cookie, and redirects so that it leaves the address bar.
pub async fn become_owner(
    Extension(ServerState { sharing, .. }): Extension<ServerState>,
    Extension(cookie_writer): Extension<CookieWriter>,
    Path(secret): Path<String>,
) -> Response {
    if !sharing.is_owner(Some(&secret)) {
        let message = "That is not the owner's link. Hoplite prints the right one when it starts.";
        return (StatusCode::FORBIDDEN, message).into_response();
    }
    let mut response = Redirect::to("/games").into_response();
    if sharing.is_shared() {
        cookie_writer.set(&mut response, OWNER_COOKIE, &secret);
    }
    response
}

/// Handles a guest's private link. If the browser has data of its own, a page first asks for confirmation,
/// and then posts here.
pub async fn become_guest(
    Extension(caller): Extension<Caller>,
    Extension(cookie_writer): Extension<CookieWriter>,
    method: Method,
    Path(secret): Path<String>,
) -> Response {
    let link_secret = secret.clone();
    match caller.run(move |caller| links::would_leave_data_behind(caller, &link_secret)).await {
        Ok(true) if method != Method::POST => {
            Redirect::to(&format!("/progress?become={secret}")).into_response()
        }
        Ok(_) => {
            let mut response = Redirect::to("/progress").into_response();
            cookie_writer.set(&mut response, VISITOR_COOKIE, &secret);
            response
        }
        Err(error) => (refuse(&error).status(), error.message).into_response(),
    }
}

/// Refuses what another website may have made a browser send, and returns the host that was asked for.
fn check_origin(sharing: &Sharing, headers: &HeaderMap, is_api: bool) -> Result<Option<Authority>, ApiError> {
    const PROXY_HEADERS: [&str; 5] = ["forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip", "via"];
    let forbid = |message: String| Err(ErrorKind::Forbidden.because(message));
    let host = match header_text(headers, "host").map(|name| (name, name.parse::<Authority>())) {
        None => None,
        Some((_, Ok(host))) if sharing.answers_to(&host) => Some(host),
        Some((name, _)) => {
            return forbid(format!(
                "Hoplite does not answer to the name '{name:.80}'. To use it, give it with --public-url."
            ));
        }
    };
    if !sharing.is_shared() && PROXY_HEADERS.iter().any(|name| headers.contains_key(*name)) {
        return forbid(
            "This request came through a proxy, and Hoplite is not shared. Start it with --public-url."
                .into(),
        );
    }
    // A browser names the calling site in the Origin header. A script sends no such header.
    let is_own = |origin: &str| {
        sharing.is_public_origin(origin)
            || origin.split_once("://").is_some_and(|(_, name)| Some(name) == header_text(headers, "host"))
    };
    // Another site may link to a page, but may not load one as part of its own.
    let is_embedded = matches!(header_text(headers, "sec-fetch-site"), Some("cross-site" | "same-site"))
        && (is_api || header_text(headers, "sec-fetch-dest") != Some("document"));
    if is_embedded || header_text(headers, "origin").is_some_and(|origin| !is_own(origin)) {
        return forbid("Requests from other websites are not accepted.".into());
    }
    Ok(host)
}

fn header_text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name).map(|value| value.to_str().unwrap_or_default())
}
