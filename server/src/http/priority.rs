//! Keeps games responsive under load, by answering all but the urgent requests at background priority.

use axum::body::{Body, to_bytes};
use axum::extract::Request;
use axum::middleware::Next;
use axum::response::Response;

use super::guard::{is_page, refuse};
use backend::blocking::{in_background, panicked};

/// The urgent API functions: what a player does while a clock runs, and the socket that tells the opponent.
const FOREGROUND: [&str; 7] = ["play", "undo", "resign", "offer", "answer", "claim", "live"];

pub async fn assign(request: Request, next: Next) -> Response {
    if request.uri().path().strip_prefix("/api/").is_some_and(|function| FOREGROUND.contains(&function)) {
        return next.run(request).await;
    }
    let answer = in_background(async {
        let (head, body) = next.run(request).await.into_parts();
        // A page is rendered and compressed as its body is read, which would otherwise be in the foreground.
        let body = if is_page(&head.headers) {
            Body::from(to_bytes(body, usize::MAX).await.map_err(|_| panicked())?)
        } else {
            body
        };
        Ok(Response::from_parts(head, body))
    });
    answer.await.flatten().unwrap_or_else(|error| refuse(&error))
}
