//! The one error type of the API.

use serde::{Deserialize, Serialize};

/// Why a request failed. Each kind has an HTTP status.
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
    /// The request, or something in it, is over a size limit.
    TooLarge,
    /// The caller has reached a limit that applies to each client.
    TooMany,
    /// The server has no capacity for the request now.
    Busy,
    /// The server failed, through no mistake of the caller's.
    Internal,
    /// The browser got no answer. The server never sends this.
    Unreachable,
    /// The data is too long to go in a page's HTML, so the browser must fetch it. The API never sends this.
    Deferred,
}

impl ErrorKind {
    /// The HTTP status.
    pub fn status(self) -> u16 {
        match self {
            ErrorKind::Deferred => 200,
            ErrorKind::Invalid => 400,
            ErrorKind::Forbidden => 403,
            ErrorKind::NotFound => 404,
            ErrorKind::Conflict => 409,
            ErrorKind::TooLarge => 413,
            ErrorKind::TooMany => 429,
            ErrorKind::Internal => 500,
            ErrorKind::Busy | ErrorKind::Unreachable => 503,
        }
    }

    /// Makes an error of this kind, with a message for the user.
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

impl ApiError {
    pub fn unreachable() -> ApiError {
        ErrorKind::Unreachable.because("The server cannot be reached.")
    }
}

#[cfg(feature = "server-fn")]
impl server_fn::error::FromServerFnError for ApiError {
    type Encoder = server_fn::codec::JsonEncoding;

    fn from_server_fn_error(error: server_fn::error::ServerFnErrorErr) -> ApiError {
        use server_fn::error::ServerFnErrorErr;
        match error {
            ServerFnErrorErr::Request(_) => ApiError::unreachable(),
            ServerFnErrorErr::Args(cause)
            | ServerFnErrorErr::MissingArg(cause)
            | ServerFnErrorErr::Deserialization(cause) => {
                ErrorKind::Invalid.because(format!("The message is malformed: {cause}."))
            }
            other => ErrorKind::Internal.because(other.to_string()),
        }
    }
}
