//! The error page, shown when a page cannot be loaded.

use leptos::prelude::*;
use model::{ApiError, ErrorKind};

use crate::paths;
use crate::task::retry_if_unreachable;

/// Draws the error for a page whose data did not load. If the server was unreachable, `retry` is called
/// shortly.
pub fn failed_page(error: ApiError, retry: impl Fn() + 'static) -> AnyView {
    if error.kind == ErrorKind::Deferred {
        Effect::new(retry);
        return view! { <main class="missing"><p role="status">{error.message}</p></main> }.into_any();
    }
    retry_if_unreachable(&error, retry);
    view! { <ErrorPage message=error.message status=error.kind.status() /> }.into_any()
}

/// A page that shows an error message. On the server, it also sets the response's status.
#[component]
pub fn ErrorPage(#[prop(into)] message: String, status: u16) -> impl IntoView {
    #[cfg(feature = "ssr")]
    if let (Some(response), Ok(status)) = (use_context::<leptos_axum::ResponseOptions>(), status.try_into()) {
        response.set_status(status);
    }
    view! {
        <main class="missing">
            <h1>{match status { 404 => "Not found", 400 => "That cannot be opened", _ => "Something went wrong" }}</h1>
            <p>{message}</p>
            <a class="button primary" href=paths::HOME rel="external">"Start a new game"</a>
        </main>
    }
}
