//! What the bodies of the server functions use. Those bodies are compiled only for the server.

pub use backend::blocking::blocking;
pub use backend::club::{challenges, members, tournaments};
pub use backend::games::{Action, Setup};
pub use backend::{
    Caller, advice, explorer, library, links, play, practice, progress, puzzles, review, studies,
};
pub use model::ErrorKind;
use model::{ApiError, Line, Variant};

/// Returns the backend as the sender of this request sees it. The `server` crate puts it in Leptos's context.
pub fn caller() -> Result<Caller, ApiError> {
    leptos::prelude::use_context().ok_or_else(|| ErrorKind::Internal.because("The backend is not running."))
}

/// Whether the page that is being rendered is for a guest.
pub fn is_guest() -> bool {
    caller().is_ok_and(|caller| !caller.visitor().is_owner())
}

/// Builds a [`Line`] from the three fields with which requests name a position.
pub fn line(variant: Variant, fen: Option<String>, moves: Option<Vec<String>>) -> Line {
    Line { variant, fen, moves: moves.unwrap_or_default() }
}
