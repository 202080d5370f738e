//! The one error type of the API.

use leptos::server_fn::codec::JsonEncoding;
use leptos::server_fn::error::{FromServerFnError, ServerFnErrorErr};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ErrorKind {
    /// The request is malformed, or asks for something against the rules.
    Invalid,
    /// The caller may not do this, or the request came from another website.
    Forbidden,
    NotFound,
    /// The game is not in the state that the request assumes.
    Conflict,
    TooLarge,
    Busy,
    Internal,
    /// The browser got no answer. The server never sends this.
    Unreachable,
}

impl ErrorKind {
    /// The HTTP status.
    pub fn status(self) -> u16 {
        match self {
            ErrorKind::Invalid => 400,
            ErrorKind::Forbidden => 403,
            ErrorKind::NotFound => 404,
            ErrorKind::Conflict => 409,
            ErrorKind::TooLarge => 413,
            ErrorKind::Internal => 500,
            ErrorKind::Busy | ErrorKind::Unreachable => 503,
        }
    }

    pub fn because(self, message: impl Into<String>) -> ApiError {
        ApiError { kind: self, message: message.into() }
    }
}

/// A refusal or failure, with a sentence that can be shown to the user.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{message}")]
pub struct ApiError {
    pub kind: ErrorKind,
    pub message: String,
}

impl FromServerFnError for ApiError {
    type Encoder = JsonEncoding;

    fn from_server_fn_error(error: ServerFnErrorErr) -> ApiError {
        match error {
            ServerFnErrorErr::Request(_) => ErrorKind::Unreachable.because("The server cannot be reached."),
            ServerFnErrorErr::Args(cause)
            | ServerFnErrorErr::MissingArg(cause)
            | ServerFnErrorErr::Deserialization(cause) => {
                ErrorKind::Invalid.because(format!("The message is malformed: {cause}."))
            }
            other => ErrorKind::Internal.because(other.to_string()),
        }
    }
}
