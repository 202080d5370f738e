//! How the browser calls a server function. A timeout, and a proxy's report that the server is down, both
//! become [`ApiError::unreachable`].

use futures::{Sink, Stream};
use leptos::server_fn::Bytes;
use leptos::server_fn::client::Client;
use leptos::server_fn::client::browser::BrowserClient;
use leptos::server_fn::request::browser::BrowserRequest;
use leptos::server_fn::response::ClientRes;
use leptos::server_fn::response::browser::BrowserResponse;
use model::ApiError;
use send_wrapper::SendWrapper;

use crate::resource::read_json;
use crate::task::within;

const TIMEOUT_MILLIS: u32 = 20_000;

/// Leptos's browser client, with a timeout.
pub struct Browser;

impl Client<ApiError> for Browser {
    type Request = BrowserRequest;
    type Response = BrowserResponse;

    fn send(request: BrowserRequest) -> impl Future<Output = Result<BrowserResponse, ApiError>> + Send {
        SendWrapper::new(async {
            let response = within(TIMEOUT_MILLIS, <BrowserClient as Client<ApiError>>::send(request)).await;
            let response = response.ok_or_else(ApiError::unreachable)??;
            // These statuses may come from a proxy, whose body is not one of our errors.
            if !(502..=504).contains(&ClientRes::<ApiError>::status(&response)) {
                return Ok(response);
            }
            let text = ClientRes::<ApiError>::try_into_string(response).await.unwrap_or_default();
            Err(read_json(&text).unwrap_or_else(|_| ApiError::unreachable()))
        })
    }

    async fn open_websocket(
        path: &str,
    ) -> Result<
        (impl Stream<Item = Result<Bytes, Bytes>> + Send + 'static, impl Sink<Bytes> + Send + 'static),
        ApiError,
    > {
        <BrowserClient as Client<ApiError>>::open_websocket(path).await
    }

    fn spawn(future: impl Future<Output = ()> + Send + 'static) {
        <BrowserClient as Client<ApiError>>::spawn(future);
    }
}
