//! The links that change whose a browser is: the owner's link and a guest's private link.
//!
//! A browser that has games or progress as a guest is first sent to a page that asks what should become of them.
//! That page posts the answer back to the link.

use axum::Extension;
use axum::extract::{Path, RawQuery};
use axum::http::Method;
use axum::response::{IntoResponse, Redirect, Response};
use backend::players::{PlayerId, new_secret};
use backend::{Caller, links};
use model::{ApiError, Club, ErrorKind};

use super::cookies::{CookieWriter, OWNER_COOKIE, REVOKED_COOKIE, VISITOR_COOKIE};
use super::guard::refuse;
use super::state::ServerState;

/// A refusal as plain text, for a person who has followed a link.
pub struct Refusal(ApiError);

impl From<ApiError> for Refusal {
    fn from(error: ApiError) -> Refusal {
        Refusal(error)
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (refuse(&self.0).status(), self.0.message).into_response()
    }
}

/// Deals with the data that the browser has as a guest, before it becomes `player`'s. Returns false if the user
/// has yet to be asked.
async fn settle_guests_data(
    caller: &Caller,
    player: PlayerId,
    method: Method,
    query: RawQuery,
) -> Result<bool, ApiError> {
    let other = player.clone();
    if !caller.run(move |caller| links::would_leave_data_behind(caller, &other)).await? {
        return Ok(true);
    }
    if method == Method::POST && query.0.as_deref() == Some("merge") {
        links::transfer(caller, caller.visitor().player.clone(), player).await?;
    }
    Ok(method == Method::POST)
}

/// Handles the owner's link: stores the secret in a cookie, and redirects so that it leaves the address bar.
pub async fn become_owner(
    Extension(ServerState { sharing, .. }): Extension<ServerState>,
    Extension(caller): Extension<Caller>,
    Extension(cookie_writer): Extension<CookieWriter>,
    method: Method,
    query: RawQuery,
    Path(secret): Path<String>,
) -> Result<Response, Refusal> {
    if sharing.is_shared() && !sharing.is_owner_secret(&secret) {
        let message = "That is not the owner's link. Hoplite prints the right one when it starts.";
        return Err(ErrorKind::Forbidden.because(message).into());
    }
    let first_page = if query.0.as_deref() == Some("club") { Club::PATH } else { "/games" };
    if !settle_guests_data(&caller, caller.store.owner().clone(), method, query).await? {
        return Ok(Redirect::to(&format!("/progress?owner={secret}")).into_response());
    }
    let mut response = Redirect::to(first_page).into_response();
    cookie_writer.set(&mut response, OWNER_COOKIE, sharing.owner_secret());
    Ok(response)
}

/// Handles a guest's private link, whose secret becomes the browser's own.
pub async fn become_guest(
    Extension(caller): Extension<Caller>,
    Extension(cookie_writer): Extension<CookieWriter>,
    method: Method,
    query: RawQuery,
    Path(secret): Path<String>,
) -> Result<Response, Refusal> {
    let link_secret = secret.clone();
    let guest = caller.run(move |caller| links::guest_of(caller, &link_secret)).await?;
    if !settle_guests_data(&caller, guest, method, query).await? {
        return Ok(Redirect::to(&format!("/progress?become={secret}")).into_response());
    }
    let mut response = Redirect::to("/progress").into_response();
    cookie_writer.set(&mut response, VISITOR_COOKIE, &secret);
    Ok(response)
}

/// Gives a guest's browser a new secret. `cookies::finish_revocation` does the rest, at the next request.
pub async fn revoke(
    Extension(caller): Extension<Caller>,
    Extension(cookie_writer): Extension<CookieWriter>,
) -> Result<Response, Refusal> {
    links::require_guest(&caller)?;
    links::require_no_import(&caller, &caller.visitor().player)?;
    let mut response = Redirect::to("/progress?revoked").into_response();
    cookie_writer.set(&mut response, REVOKED_COOKIE, caller.secret());
    cookie_writer.set(&mut response, VISITOR_COOKIE, &new_secret());
    Ok(response)
}
