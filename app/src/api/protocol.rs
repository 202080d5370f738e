//! How a server function travels: as JSON by POST, with each kind of error under its own HTTP status.

use http::Method;
use leptos::server_fn::client::Client;
use leptos::server_fn::codec::Json;
use leptos::server_fn::server::Server;
use leptos::server_fn::{Http, Protocol};
use model::ApiError;

use crate::status::set_status;

/// Leptos's own JSON protocol, except that it does not give every error the status 500.
pub struct JsonApi;

impl<Input, Output, C, S> Protocol<Input, Output, C, S, ApiError> for JsonApi
where
    Http<Json, Json>: Protocol<Input, Output, C, S, ApiError>,
    C: Client<ApiError>,
    S: Server<ApiError>,
{
    const METHOD: Method = Method::POST;

    fn run_server<F, Fut>(request: S::Request, server_fn: F) -> impl Future<Output = Result<S::Response, ApiError>> + Send
    where
        F: Fn(Input) -> Fut + Send,
        Fut: Future<Output = Result<Output, ApiError>> + Send,
    {
        let response = Http::<Json, Json>::run_server(request, server_fn);
        futures::TryFutureExt::inspect_err(response, |error| set_status(error.kind.status()))
    }

    fn run_client(path: &str, input: Input) -> impl Future<Output = Result<Output, ApiError>> + Send {
        Http::<Json, Json>::run_client(path, input)
    }
}
