//! Analysis, openings, review, puzzles and lessons.

use engine::Square;
use leptos::prelude::*;
use leptos::server_fn::codec::Json;
use model::{
    ApiError, Ballot, Explanation, Exploration, ExplorerSource, Guide, Item, Puzzle, PuzzleSet, Retry,
    Review, Source, Study, StudyText, Theme, Training, Variant,
};
#[cfg(feature = "ssr")]
use model::{ErrorKind, Line};

use super::client::Browser;
#[cfg(feature = "ssr")]
use crate::service::{Subject, service};

/// Opens a stored game, or else a PGN text, or else a position and any moves from it.
#[server(name = OpenStudy, endpoint = "study", input = Json, client = Browser)]
pub async fn study(
    id: Option<String>,
    pgn: Option<String>,
    variant: Option<Variant>,
    fen: Option<String>,
    moves: Option<Vec<String>>,
) -> Result<Study, ApiError> {
    let position = Subject::Position(Line {
        variant: variant.unwrap_or_default(),
        fen,
        moves: moves.unwrap_or_default(),
    });
    service()?.study(id.map(Subject::Game).or(pgn.map(Subject::Pgn)).unwrap_or(position)).await
}

/// Stores an analysis as a new game, or in place of the one at `id` and `revision`.
#[server(endpoint = "save_study", input = Json, client = Browser)]
pub async fn save_study(
    id: Option<String>,
    revision: Option<u64>,
    text: StudyText,
) -> Result<Source, ApiError> {
    if id.is_some() != revision.is_some() {
        return Err(ErrorKind::Invalid.because("To replace a game, give both its id and its revision."));
    }
    service()?.save_study(id.zip(revision), text).await
}

/// Replaces the caller's notes on a game that was played here, of which they saw `revision`.
#[server(endpoint = "save_notes", input = Json, client = Browser)]
pub async fn save_notes(id: String, revision: u64, items: Vec<Item<String>>) -> Result<Source, ApiError> {
    service()?.save_notes(id, revision, items).await
}

#[server(endpoint = "hint_reason", input = Json, client = Browser)]
pub async fn hint_reason(
    variant: Variant,
    fen: Option<String>,
    moves: Option<Vec<String>>,
) -> Result<String, ApiError> {
    service()?.hint_reason(Line { variant, fen, moves: moves.unwrap_or_default() }).await
}

#[server(endpoint = "study_pgn", input = Json, client = Browser)]
pub async fn study_pgn(text: StudyText) -> Result<String, ApiError> {
    service()?.study_pgn(text).await
}

#[server(endpoint = "explain", input = Json, client = Browser)]
pub async fn explain(
    variant: Variant,
    fen: Option<String>,
    moves: Option<Vec<String>>,
) -> Result<Explanation, ApiError> {
    service()?.explain(Line { variant, fen, moves: moves.unwrap_or_default() }).await
}

#[server(endpoint = "explore", input = Json, client = Browser)]
pub async fn explore(
    variant: Variant,
    fen: Option<String>,
    moves: Option<Vec<String>>,
    source: ExplorerSource,
    offset: Option<usize>,
) -> Result<Exploration, ApiError> {
    let line = Line { variant, fen, moves: moves.unwrap_or_default() };
    service()?.explore(line, source, offset.unwrap_or_default()).await
}

/// The openings that a game of a variant may be given to begin with.
#[server(endpoint = "ballots", input = Json, client = Browser)]
pub async fn ballots(variant: Variant) -> Result<Vec<Ballot>, ApiError> {
    service()?.ballots(variant).await
}

#[server(name = GetGuide, endpoint = "guide", input = Json, client = Browser)]
pub async fn guide() -> Result<Guide, ApiError> {
    service()?.guide().await
}

/// Starts a finished game's review if it has none, or with `redo` if it is outdated, and says how far that has come.
#[server(name = GetReview, endpoint = "review", input = Json, client = Browser)]
pub async fn review(id: String, redo: Option<bool>) -> Result<Review, ApiError> {
    service()?.review(id, redo.unwrap_or_default()).await
}

/// Judges another move in place of the one played after `ply` moves of a reviewed game.
#[server(name = RetryMove, endpoint = "retry", input = Json, client = Browser)]
pub async fn retry(id: String, ply: usize, code: String) -> Result<Retry, ApiError> {
    service()?.retry(id, ply, code).await
}

/// The puzzle with an id, or else the caller's next for players of a variant.
#[server(name = GetPuzzle, endpoint = "puzzle", input = Json, client = Browser)]
pub async fn puzzle(
    id: Option<String>,
    set: Option<PuzzleSet>,
    theme: Option<Theme>,
    variant: Option<Variant>,
) -> Result<Puzzle, ApiError> {
    service()?.puzzle(variant.unwrap_or_default(), id, set, theme).await
}

/// Judges the last of `moves`, which follows the right ones so far and their replies.
#[server(endpoint = "puzzle_move", input = Json, client = Browser)]
pub async fn puzzle_move(id: String, moves: Vec<String>) -> Result<Puzzle, ApiError> {
    service()?.puzzle_move(id, moves).await
}

#[server(endpoint = "puzzle_hint", input = Json, client = Browser)]
pub async fn puzzle_hint(id: String, moves: Option<Vec<String>>) -> Result<Square, ApiError> {
    service()?.puzzle_hint(id, moves.unwrap_or_default()).await
}

#[server(endpoint = "puzzle_solution", input = Json, client = Browser)]
pub async fn puzzle_solution(id: String) -> Result<Puzzle, ApiError> {
    service()?.puzzle_solution(id).await
}

#[server(name = GetTraining, endpoint = "training", input = Json, client = Browser)]
pub async fn training(variant: Option<Variant>) -> Result<Training, ApiError> {
    service()?.training(variant.unwrap_or_default()).await
}

/// The ids of those that the caller has finished.
#[server(endpoint = "lessons", input = Json, client = Browser)]
pub async fn lessons() -> Result<Vec<String>, ApiError> {
    service()?.finished_lessons().await
}

#[server(endpoint = "finish_lesson", input = Json, client = Browser)]
pub async fn finish_lesson(id: String) -> Result<(), ApiError> {
    service()?.finish_lesson(id).await
}
