//! Sending a file's bytes, which a server function cannot take. The server can then tell the file's encoding.

use gloo_net::http::Request;
use model::{ApiError, ErrorKind};
use serde::de::DeserializeOwned;
use wasm_bindgen::JsValue;
use web_sys::AbortSignal;

use crate::resource::read_json;

/// Posts a text or a file to an address, and reads the answer.
pub async fn upload<T: DeserializeOwned>(
    address: &str,
    body: JsValue,
    cancellation: Option<&AbortSignal>,
) -> Result<T, ApiError> {
    let failure = |_| {
        ErrorKind::Unreachable.because(if cancellation.is_some_and(AbortSignal::aborted) {
            "The upload was cancelled."
        } else {
            "The upload failed. The file may be too large, or the server may be unreachable."
        })
    };
    let request = Request::post(address).abort_signal(cancellation).body(body).map_err(failure)?;
    let response = request.send().await.map_err(failure)?;
    let answer = response.text().await.map_err(failure)?;
    if !response.ok() {
        let unexplained = |_| {
            ErrorKind::Internal.because(format!("The server answered with the status {}.", response.status()))
        };
        return Err(read_json(&answer).unwrap_or_else(unexplained));
    }
    read_json(&answer).map_err(|_| ApiError::unreachable())
}
