//! The cookies that say who a browser is.

use axum::http::{HeaderMap, HeaderValue, header};
use axum::response::Response;
use backend::players::{PlayerId, is_secret};
use backend::{Caller, links, play};
use cookie::time::Duration;
use cookie::{Cookie, SameSite};
use model::{ApiError, ErrorKind};

pub const VISITOR_COOKIE: &str = "hoplite-visitor";
pub const OWNER_COOKIE: &str = "hoplite-owner";
/// The secret of a private link that is being revoked.
pub const REVOKED_COOKIE: &str = "hoplite-revoked";
/// Releases up to database format 8 kept a player's name in this cookie.
pub const NAME_COOKIE: &str = "hoplite-name";
/// Browsers keep a cookie for 400 days at most. Every page renews ours.
const LIFETIME: Duration = Duration::days(400);

fn values(headers: &HeaderMap, name: &str) -> Vec<String> {
    // Other programs on this host share its cookies, and theirs need not be UTF-8.
    let lines = headers.get_all(header::COOKIE).iter().map(|line| String::from_utf8_lossy(line.as_bytes()));
    let cookies =
        lines.flat_map(Cookie::split_parse_encoded).flatten().filter(|cookie| cookie.name() == name);
    cookies.map(|cookie| cookie.value().to_owned()).collect()
}

/// The value of a cookie, if it has the form of one of our secrets.
pub fn secret(headers: &HeaderMap, name: &str) -> Option<String> {
    values(headers, name).into_iter().find(|value| is_secret(value))
}

/// Sets cookies in the response to one request.
#[derive(Clone, Copy)]
pub struct CookieWriter {
    /// Whether the request came through a proxy that speaks TLS.
    pub is_encrypted: bool,
}

impl CookieWriter {
    pub fn set(self, response: &mut Response, name: &str, secret: &str) {
        let cookie = Cookie::build((name, secret)).path("/").max_age(LIFETIME).http_only(true);
        append(response, &cookie.same_site(SameSite::Lax).secure(self.is_encrypted).build());
    }
}

/// Migrates a name cookie: its name goes into the caller's profile, unless the profile has one. Returns
/// whether the request had such a cookie, and the cookie can now go.
pub async fn move_name_to_profile(headers: &HeaderMap, caller: &Caller) -> bool {
    let Some(name) = values(headers, NAME_COOKIE).pop() else { return false };
    // An invalid name would be refused every time, so its cookie goes. After any other failure, the next
    // request tries again.
    match caller.run(move |caller| play::save_name_if_unset(caller, &name)).await {
        Ok(()) => true,
        Err(ApiError { kind, .. }) => kind == ErrorKind::Invalid,
    }
}

/// Finishes revoking a private link: its guest's games and progress go to the browser's new secret. They move only
/// now that the browser has shown that it holds the new secret, so a lost response loses nothing. Returns
/// whether the request had such a cookie, and the cookie can now go.
pub async fn finish_revocation(headers: &HeaderMap, caller: &Caller) -> bool {
    let Some(revoked) = secret(headers, REVOKED_COOKIE) else { return false };
    links::transfer(caller, PlayerId::of_secret(&revoked), caller.visitor().browser.clone()).await.is_ok()
}

pub fn remove(response: &mut Response, name: &str) {
    append(response, &Cookie::build(name).path("/").removal().build());
}

fn append(response: &mut Response, cookie: &Cookie) {
    if let Ok(cookie) = HeaderValue::try_from(cookie.to_string()) {
        response.headers_mut().append(header::SET_COOKIE, cookie);
    }
}
