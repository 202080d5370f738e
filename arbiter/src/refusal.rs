//! Why a move cannot be played.

use std::fmt::Display;

use model::{ApiError, ErrorKind, Variant};

/// Why a move, or a text that should name one, cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("'{text}' {}: {cause}.", kind.predicate())]
pub struct Refusal {
    /// The start of the refused text, or of the refused move's code.
    text: String,
    pub kind: RefusalKind,
    /// The rule that the move breaks, with no full stop.
    pub cause: String,
    /// Another variant of the same game that allows such a move.
    pub allowed_in: Option<Variant>,
}

impl Refusal {
    pub(crate) fn new(kind: RefusalKind, text: impl Display, cause: impl Display) -> Refusal {
        let text = text.to_string().chars().take(24).collect();
        Refusal { text, kind, cause: cause.to_string(), allowed_in: None }
    }
}

/// Makes a sentence of an error's text.
pub(crate) fn sentence(cause: impl Display) -> String {
    let mut text = format!("{cause}.");
    text[..1].make_ascii_uppercase();
    text
}

impl From<Refusal> for ApiError {
    fn from(refusal: Refusal) -> ApiError {
        ErrorKind::Invalid.because(refusal.to_string())
    }
}

/// What is wrong with a refused move. It is displayed as an adjective, such as `illegal`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum RefusalKind {
    Illegal,
    /// The text fits several legal moves.
    Ambiguous,
    /// The text does not have the form of a move.
    Unreadable,
}

impl RefusalKind {
    fn predicate(self) -> &'static str {
        match self {
            RefusalKind::Illegal => "is illegal",
            RefusalKind::Ambiguous => "is ambiguous",
            RefusalKind::Unreadable => "is not a move",
        }
    }
}
