//! Middleware that checks that a request is meant for this server, and finds out who sent it.

use std::sync::Arc;

use axum::Extension;
use axum::extract::Request;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, StatusCode, Version};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use backend::players::{Visitor, new_secret};
use backend::{Caller, Sender};
use model::{ApiError, ErrorKind};

use super::connections::Connection;
use super::cookies::{self, CookieWriter, NAME_COOKIE, OWNER_COOKIE, REVOKED_COOKIE, VISITOR_COOKIE};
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
    let host = match check_origin(&sharing, &request) {
        Ok(host) => host,
        Err(error) if is_api => return refuse(&error),
        Err(error) => return (StatusCode::FORBIDDEN, error.message).into_response(),
    };
    let known_secret = cookies::secret(headers, VISITOR_COOKIE);
    let secret = known_secret.clone().unwrap_or_else(new_secret);
    let has_owner_cookie =
        cookies::secret(headers, OWNER_COOKIE).is_some_and(|own| sharing.is_owner_secret(&own));
    let mut visitor = Visitor::guest(&secret, connection.client);
    if has_owner_cookie || !sharing.is_shared() {
        visitor = visitor.into_owner(backend.store.owner().clone(), !sharing.is_shared());
    }
    let owner_secret = visitor.is_owner().then(|| sharing.owner_secret().to_owned());
    let cookie_writer = CookieWriter { is_encrypted: sharing.is_encrypted(host.as_ref()) };
    let find_origin = Box::new(move || sharing.origin(host.as_ref()));
    let sender = Sender { visitor, secret: secret.clone(), wants_page: !is_api, find_origin };
    let caller = Caller::new(Arc::clone(&backend), sender);
    let has_revoked = known_secret.is_some() && cookies::finish_revocation(headers, &caller).await;
    // Without a secret, each of a page's parallel requests would be another guest.
    let has_moved_name = known_secret.is_some() && cookies::move_name_to_profile(headers, &caller).await;
    request.extensions_mut().insert(caller.clone());
    request.extensions_mut().insert(cookie_writer);

    let mut response = next.run(request).await;
    if has_moved_name {
        cookies::remove(&mut response, NAME_COOKIE);
    }
    if has_revoked {
        cookies::remove(&mut response, REVOKED_COOKIE);
    }
    // Only a page or an API call sets the cookie. A page's files load in parallel, and would each get a new
    // secret.
    let lacks_a_cookie = known_secret.is_none() || owner_secret.is_some() && !has_owner_cookie;
    if response.status().is_success() && (is_page(response.headers()) || is_api && lacks_a_cookie) {
        cookie_writer.set(&mut response, VISITOR_COOKIE, &secret);
        if let Some(secret) = owner_secret {
            cookie_writer.set(&mut response, OWNER_COOKIE, &secret);
        }
    }
    response
}

/// Refuses what another website may have made a browser send, and returns the host that was asked for.
fn check_origin(sharing: &Sharing, request: &Request) -> Result<Option<Authority>, ApiError> {
    const PROXY_HEADERS: [&str; 5] = ["forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip", "via"];
    let headers = request.headers();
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
    // nginx adds none of these headers unless it is told to, but then it speaks HTTP/1.0, which no browser does.
    let is_proxied =
        request.version() < Version::HTTP_11 || PROXY_HEADERS.iter().any(|name| headers.contains_key(*name));
    if is_proxied && !sharing.is_shared() {
        return forbid(
            "This request came through a proxy, or by HTTP/1.0 as a proxy's do, and Hoplite is not shared. Start it with --public-url."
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
        && (is_api(request) || header_text(headers, "sec-fetch-dest") != Some("document"));
    if is_embedded || header_text(headers, "origin").is_some_and(|origin| !is_own(origin)) {
        return forbid("Requests from other websites are not accepted.".into());
    }
    Ok(host)
}

fn header_text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name).map(|value| value.to_str().unwrap_or_default())
}
