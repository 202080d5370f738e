//! How a server function travels: as JSON by POST, with each kind of error under its own HTTP status.

use http::Method;
use leptos::server_fn::client::Client;
use leptos::server_fn::codec::Json;
use leptos::server_fn::server::Server;
use leptos::server_fn::{Http, Protocol};
use model::ApiError;

/// Leptos's own JSON protocol, except that it does not give every error the status 500.
pub struct JsonApi;

impl<Input, Output, C, S> Protocol<Input, Output, C, S, ApiError> for JsonApi
where
    Http<Json, Json>: Protocol<Input, Output, C, S, ApiError>,
    C: Client<ApiError>,
    S: Server<ApiError>,
{
    const METHOD: Method = Method::POST;

    fn run_server<F, Fut>(
        request: S::Request,
        server_fn: F,
    ) -> impl Future<Output = Result<S::Response, ApiError>> + Send
    where
        F: Fn(Input) -> Fut + Send,
        Fut: Future<Output = Result<Output, ApiError>> + Send,
    {
        let response = Http::<Json, Json>::run_server(request, server_fn);
        futures::TryFutureExt::inspect_err(response, set_status)
    }

    fn run_client(path: &str, input: Input) -> impl Future<Output = Result<Output, ApiError>> + Send {
        Http::<Json, Json>::run_client(path, input)
    }
}

#[cfg(feature = "ssr")]
fn set_status(error: &ApiError) {
    let response = leptos::prelude::use_context::<leptos_axum::ResponseOptions>();
    if let (Some(response), Ok(status)) = (response, error.kind.status().try_into()) {
        response.set_status(status);
    }
}

/// The browser never serves a request.
#[cfg(not(feature = "ssr"))]
fn set_status(_: &ApiError) {}
