//! What every request passes through first: is it meant for this server, and who sent it?

use std::sync::Arc;

use axum::Extension;
use axum::extract::{Path, Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};
use cookie::time::Duration;
use cookie::{Cookie, SameSite};
use model::{ApiError, ErrorKind};

use super::Connection;
use super::guard::{is_api, is_page, refuse};
use crate::access::{Key, SECRET_LENGTH, Sharing, Visitor, is_secret, random_text};
use crate::caller::Caller;
use crate::service::{RequestScope, Service};

const VISITOR_COOKIE: &str = "hoplite-visitor";
const OWNER_COOKIE: &str = "hoplite-owner";
/// Browsers keep a cookie for 400 days at most. Every page renews it.
const COOKIE_LIFETIME: Duration = Duration::days(400);

/// Puts the [`RequestScope`] in the request, and gives a new browser its secret.
pub async fn identify(
    State(service): State<Arc<Service>>,
    Extension(connection): Extension<Connection>,
    mut request: Request,
    next: Next,
) -> Response {
    let headers = request.headers();
    let sharing = &service.sharing;
    let is_api = is_api(&request);
    let host = match admit(sharing, headers, is_api) {
        Ok(host) => host,
        Err(error) if is_api => return refuse(&error),
        Err(error) => return (StatusCode::FORBIDDEN, error.message).into_response(),
    };
    let known = cookie(headers, VISITOR_COOKIE);
    let secret = known.clone().unwrap_or_else(|| random_text(SECRET_LENGTH));
    let owner_secret = cookie(headers, OWNER_COOKIE);
    let visitor = Visitor {
        key: Key::of(&secret),
        is_owner: sharing.is_owner(owner_secret.as_deref()),
        client: connection.client,
    };
    let scope = RequestScope::new(service, visitor, &secret, host, !is_api);
    request.extensions_mut().insert(scope.clone());

    let mut response = next.run(request).await;
    // Only a page or a call hands out a secret. A page's files load side by side, and would each get their own.
    if response.status().is_success() && (is_page(response.headers()) || is_api && known.is_none()) {
        set_cookie(&mut response, &scope, VISITOR_COOKIE, &secret);
        if let Some(secret) = owner_secret.filter(|_| scope.caller.visitor.is_owner) {
            set_cookie(&mut response, &scope, OWNER_COOKIE, &secret);
        }
    }
    response
}

/// The owner's link. It leaves the secret in a cookie, and takes it out of the address bar.
pub async fn become_owner(Extension(scope): Extension<RequestScope>, Path(secret): Path<String>) -> Response {
    let sharing = &scope.service.sharing;
    if !sharing.is_owner(Some(&secret)) {
        let message = "That is not the owner's link. Hoplite prints the right one when it starts.";
        return (StatusCode::FORBIDDEN, message).into_response();
    }
    let mut response = Redirect::to("/games").into_response();
    if sharing.is_shared() {
        set_cookie(&mut response, &scope, OWNER_COOKIE, &secret);
    }
    response
}

/// A guest's private link. Where the browser has things of its own, a page asks first, and then posts here.
pub async fn become_guest(
    Extension(scope): Extension<RequestScope>,
    method: Method,
    Path(secret): Path<String>,
) -> Response {
    let key = Key::of(&secret);
    let check = scope.caller.run(move |Caller { store, visitor, .. }| {
        let guest = Visitor { key, is_owner: false, ..visitor.clone() };
        if visitor.is_owner {
            Err(ErrorKind::Conflict.because("This browser is the owner's. Open a guest's link in another."))
        } else if !store.has_data_of(&guest)? {
            Err(ErrorKind::NotFound.because("That link is nobody's here. Check that all of it was copied."))
        } else {
            Ok(guest.key != visitor.key && store.has_data_of(visitor)?)
        }
    });
    match check.await {
        Ok(true) if method != Method::POST => {
            Redirect::to(&format!("/progress?become={secret}")).into_response()
        }
        Ok(_) => {
            let mut response = Redirect::to("/progress").into_response();
            set_cookie(&mut response, &scope, VISITOR_COOKIE, &secret);
            response
        }
        Err(error) => (refuse(&error).status(), error.message).into_response(),
    }
}

/// Refuses what another website may have made a browser send, and returns the host that was asked for.
fn admit(sharing: &Sharing, headers: &HeaderMap, is_api: bool) -> Result<Option<Authority>, ApiError> {
    const PROXY_HEADERS: [&str; 5] = ["forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip", "via"];
    let forbid = |message: String| Err(ErrorKind::Forbidden.because(message));
    let host = match text(headers, "host").map(|name| (name, name.parse::<Authority>())) {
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
    // Browsers name the calling site; scripts name none.
    let is_own = |origin: &str| {
        sharing.is_public_origin(origin)
            || origin.split_once("://").is_some_and(|(_, name)| Some(name) == text(headers, "host"))
    };
    // Another site may link to a page, but may not load one as part of its own.
    let is_embedded = matches!(text(headers, "sec-fetch-site"), Some("cross-site" | "same-site"))
        && (is_api || text(headers, "sec-fetch-dest") != Some("document"));
    if is_embedded || text(headers, "origin").is_some_and(|origin| !is_own(origin)) {
        return forbid("Requests from other websites are not accepted.".into());
    }
    Ok(host)
}

fn text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name).map(|value| value.to_str().unwrap_or_default())
}

/// A cookie that has the form of one of our secrets.
fn cookie(headers: &HeaderMap, name: &str) -> Option<String> {
    // Other programs on this host share its cookies, and theirs need not be UTF-8.
    let lines = headers.get_all(header::COOKIE).iter().map(|line| String::from_utf8_lossy(line.as_bytes()));
    let values = lines.flat_map(Cookie::split_parse).flatten().filter(|cookie| cookie.name() == name);
    values.map(|cookie| cookie.value().to_owned()).find(|value| is_secret(value))
}

fn set_cookie(response: &mut Response, scope: &RequestScope, name: &str, secret: &str) {
    let cookie = Cookie::build((name, secret))
        .path("/")
        .max_age(COOKIE_LIFETIME)
        .http_only(true)
        .same_site(SameSite::Lax)
        .secure(scope.service.sharing.is_encrypted(scope.host.as_ref()));
    if let Ok(cookie) = HeaderValue::try_from(cookie.to_string()) {
        response.headers_mut().append(header::SET_COOKIE, cookie);
    }
}
