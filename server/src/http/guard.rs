//! Middleware that limits the size and time of every API request.

use std::time::Duration;

use axum::Json;
use axum::body::{Body, to_bytes};
use axum::extract::Request;
use axum::http::{HeaderMap, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use model::{ApiError, ErrorKind, Import, Study};

/// The limit on a request's body or a socket's message. It has room for the longest game that the rules
/// allow.
pub const MAX_MESSAGE_BYTES: usize = 256 * 1024;
/// These functions carry a chapter or a whole study, and so have a study's limit.
const LARGE_REQUESTS: [&str; 6] = [
    "/api/save_study",
    "/api/study_pgn",
    "/api/save_notes",
    "/api/add_chapter",
    "/api/import_study",
    Study::UPLOAD_PATH,
];
const BODY_TIME: Duration = Duration::from_secs(30);

pub fn is_page(response: &HeaderMap) -> bool {
    response.get(header::CONTENT_TYPE).is_some_and(|kind| kind.as_bytes().starts_with(b"text/html"))
}

pub fn is_api(request: &Request) -> bool {
    request.uri().path().starts_with("/api/")
}

/// The middleware that applies the limits to API requests, and lets other requests through.
pub async fn api(request: Request, next: Next) -> Response {
    // An import streams its body, under a limit of its own.
    if !is_api(&request) || request.uri().path() == Import::PATH {
        return next.run(request).await;
    }
    let path = request.uri().path().to_owned();
    match read_body(request).await {
        Ok(request) => explain_unknown_path(next.run(request).await, &path),
        Err(error) => refuse(&error),
    }
}

/// Reads a request's whole body, within the limits on size and time.
async fn read_body(request: Request) -> Result<Request, ApiError> {
    let (mut parts, body) = request.into_parts();
    // Leptos would answer a client that accepts HTML with a redirect, as it does for a submitted form.
    parts.headers.remove(header::ACCEPT);
    let limit = if LARGE_REQUESTS.contains(&parts.uri.path()) { Study::MAX_BYTES } else { MAX_MESSAGE_BYTES };
    let too_large = |_| ErrorKind::TooLarge.because(format!("A request may have at most {limit} bytes."));
    let too_slow =
        |_| ErrorKind::Invalid.because(format!("The request did not arrive within {BODY_TIME:?}."));
    let body = tokio::time::timeout(BODY_TIME, to_bytes(body, limit)).await;
    let body = body.map_err(too_slow)?.map_err(too_large)?;
    Ok(Request::from_parts(parts, Body::from(body)))
}

/// Answers a path that is no API function with an error in the API's own form.
fn explain_unknown_path(response: Response, path: &str) -> Response {
    let is_json = response.headers().get(header::CONTENT_TYPE).is_some_and(|kind| kind == "application/json");
    if !is_json && matches!(response.status(), StatusCode::NOT_FOUND | StatusCode::METHOD_NOT_ALLOWED) {
        let message = format!("'{path:.60}' is not an API function, or was not called with POST.");
        return refuse(&ErrorKind::NotFound.because(message));
    }
    response
}

/// Makes the response for an error: its HTTP status, and the error as JSON.
pub fn refuse(error: &ApiError) -> Response {
    let status = StatusCode::from_u16(error.kind.status()).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
    (status, Json(error)).into_response()
}
