//! The server functions for analysis, openings, review, puzzles and lessons.

use engine::Square;
use leptos::server;
use model::{
    AnnotatedGame, ApiError, Ballot, Difficulty, Explanation, Exploration, ExplorerSource, Filter, GameId,
    GameText, Guide, Item, Puzzle, PuzzleSet, Retry, Review, ReviewQueue, Source, Theme, Training, Variant,
    Worksheet,
};

use super::client::Browser;
use super::protocol::JsonApi;
#[cfg(feature = "ssr")]
use super::server::*;

/// Opens a stored game, or else a PGN text, or else a position and any moves from it.
#[server(endpoint = "study", protocol = JsonApi, client = Browser)]
pub async fn open_analysis(
    id: Option<GameId>,
    pgn: Option<String>,
    variant: Option<Variant>,
    fen: Option<String>,
    moves: Option<Vec<String>>,
) -> Result<AnnotatedGame, ApiError> {
    let open = move |caller: &Caller| match (id, pgn) {
        (Some(id), _) => library::analysis::open(caller, &id),
        (None, Some(pgn)) => library::analysis::read(&pgn),
        (None, None) => library::analysis::set_up(&line(variant.unwrap_or_default(), fen, moves)),
    };
    caller()?.run(open).await
}

/// Stores an analysis as a new study, or in place of the game at `id` and `revision`. The backend describes
/// `series` and `copy_of`.
#[server(endpoint = "save_study", protocol = JsonApi, client = Browser)]
pub async fn save_analysis(
    id: Option<GameId>,
    revision: Option<u64>,
    series: Option<String>,
    copy_of: Option<GameId>,
    text: GameText,
) -> Result<Source, ApiError> {
    match (id, revision) {
        (Some(id), Some(revision)) => {
            studies::saving::save_over(&caller()?, id, revision, series, text).await
        }
        (None, None) => {
            caller()?.run(move |caller| studies::saving::save_new(caller, text, copy_of.as_ref())).await
        }
        _ => Err(ErrorKind::Invalid.because("To replace a game, give both its id and its revision.")),
    }
}

/// Replaces the caller's notes on a game that was played here. `revision` is the revision of the notes that
/// the caller last saw.
#[server(endpoint = "save_notes", protocol = JsonApi, client = Browser)]
pub async fn save_notes(id: GameId, revision: u64, items: Vec<Item<String>>) -> Result<Source, ApiError> {
    caller()?.run(move |caller| library::analysis::save_notes(caller, &id, revision, items)).await
}

/// Explains in words why the engine would play its move in a position. The game that `id` names becomes unrated.
#[server(endpoint = "hint_reason", protocol = JsonApi, client = Browser)]
pub async fn hint_reason(
    variant: Variant,
    fen: Option<String>,
    moves: Option<Vec<String>>,
    id: Option<GameId>,
) -> Result<String, ApiError> {
    advice::hint_reason(&caller()?, line(variant, fen, moves), id).await
}

/// Writes an analysis as PGN or PDN, and stores nothing.
#[server(endpoint = "study_pgn", protocol = JsonApi, client = Browser)]
pub async fn analysis_pgn(text: GameText) -> Result<String, ApiError> {
    blocking(|| library::analysis::to_pgn(text)).await
}

/// Returns what the coach says about the move that followed `ply` moves of a coached game, if anything.
#[server(name = GetRemark, endpoint = "remark", protocol = JsonApi, client = Browser)]
pub async fn remark(id: GameId, ply: usize) -> Result<Option<model::Remark>, ApiError> {
    advice::remark(&caller()?, id, ply).await
}

/// Returns the threats and the plans in a position, and its static evaluation term by term. The game that `id` names becomes unrated.
#[server(endpoint = "explain", protocol = JsonApi, client = Browser)]
pub async fn explain(
    variant: Variant,
    fen: Option<String>,
    moves: Option<Vec<String>>,
    id: Option<GameId>,
) -> Result<Explanation, ApiError> {
    advice::explain(&caller()?, line(variant, fen, moves), id).await
}

/// Lists the moves that the theory or the library has for a position. `offset` pages through the library's
/// games. The theory makes the game that `id` names unrated.
#[server(endpoint = "explore", protocol = JsonApi, client = Browser)]
pub async fn explore(
    variant: Variant,
    fen: Option<String>,
    moves: Option<Vec<String>>,
    source: ExplorerSource,
    offset: Option<usize>,
    id: Option<GameId>,
) -> Result<Exploration, ApiError> {
    explorer::explore(&caller()?, line(variant, fen, moves), source, offset.unwrap_or_default(), id).await
}

/// Lists the openings that can be drawn by lot for a variant.
#[server(endpoint = "ballots", protocol = JsonApi, client = Browser)]
pub async fn ballots(variant: Variant) -> Result<Vec<Ballot>, ApiError> {
    blocking(move || Ok(explorer::ballots(variant))).await
}

#[server(name = GetGuide, endpoint = "guide", protocol = JsonApi, client = Browser)]
pub async fn guide() -> Result<Guide, ApiError> {
    blocking(|| Ok(explorer::guide())).await
}

/// Returns the progress of a finished game's review, and starts one if the game has none. With `redo`, an
/// outdated review is made again.
#[server(name = GetReview, endpoint = "review", protocol = JsonApi, client = Browser)]
pub async fn review(id: GameId, redo: Option<bool>) -> Result<Review, ApiError> {
    caller()?.run(move |caller| review::request(caller, &id, redo.unwrap_or_default())).await
}

/// Has the games that match a filter reviewed in the background, one after another.
#[server(endpoint = "review_games", protocol = JsonApi, client = Browser)]
pub async fn review_games(filter: Filter) -> Result<ReviewQueue, ApiError> {
    caller()?.run(move |caller| review::enqueue(caller, &filter)).await
}

/// Returns how far [`review_games`] has come. With `cancel`, the games that are still waiting are dropped.
#[server(name = GetReviewQueue, endpoint = "review_queue", protocol = JsonApi, client = Browser)]
pub async fn review_queue(cancel: Option<bool>) -> Result<ReviewQueue, ApiError> {
    let caller = caller()?;
    Ok(if cancel == Some(true) { review::cancel_queue(&caller) } else { review::queue_progress(&caller) })
}

/// Judges another move in place of the one played after `ply` moves of a reviewed game.
#[server(name = RetryMove, endpoint = "retry", protocol = JsonApi, client = Browser)]
pub async fn retry(id: GameId, ply: usize, code: String) -> Result<Retry, ApiError> {
    review::retry(&caller()?, id, ply, code).await
}

/// Returns the puzzle with an id, or else chooses the caller's next puzzle for a variant.
#[server(name = GetPuzzle, endpoint = "puzzle", protocol = JsonApi, client = Browser)]
pub async fn puzzle(
    id: Option<String>,
    set: Option<PuzzleSet>,
    theme: Option<Theme>,
    variant: Option<Variant>,
    difficulty: Option<Difficulty>,
) -> Result<Puzzle, ApiError> {
    let (variant, difficulty) = (variant.unwrap_or_default(), difficulty.unwrap_or_default());
    caller()?.run(move |caller| puzzles::pose(caller, variant, id, set, theme, difficulty)).await
}

/// Returns twelve puzzles to print, with their answers. Each `number` gives another twelve.
#[server(endpoint = "puzzle_worksheet", protocol = JsonApi, client = Browser)]
pub async fn puzzle_worksheet(
    variant: Variant,
    theme: Option<Theme>,
    difficulty: Option<Difficulty>,
    number: Option<usize>,
) -> Result<Worksheet, ApiError> {
    let (difficulty, number) = (difficulty.unwrap_or_default(), number.unwrap_or(0));
    caller()?.run(move |caller| puzzles::worksheet(caller, variant, theme, difficulty, number)).await
}

/// Judges the last of `moves`. The moves before it are the right moves so far, and the replies to them.
#[server(endpoint = "puzzle_move", protocol = JsonApi, client = Browser)]
pub async fn puzzle_move(id: String, moves: Vec<String>) -> Result<Puzzle, ApiError> {
    puzzles::answer(&caller()?, id, moves).await
}

/// Returns the square of the piece that should move next.
#[server(endpoint = "puzzle_hint", protocol = JsonApi, client = Browser)]
pub async fn puzzle_hint(id: String, moves: Option<Vec<String>>) -> Result<Square, ApiError> {
    caller()?.run(move |caller| puzzles::hint(caller, &id, &moves.unwrap_or_default())).await
}

#[server(endpoint = "puzzle_solution", protocol = JsonApi, client = Browser)]
pub async fn puzzle_solution(id: String) -> Result<Puzzle, ApiError> {
    puzzles::reveal(&caller()?, id).await
}

#[server(name = GetTraining, endpoint = "training", protocol = JsonApi, client = Browser)]
pub async fn training(variant: Option<Variant>) -> Result<Training, ApiError> {
    caller()?.run(move |caller| puzzles::training(caller, variant.unwrap_or_default())).await
}

/// Returns the ids of the lessons that the caller has finished.
#[server(endpoint = "lessons", protocol = JsonApi, client = Browser)]
pub async fn lessons() -> Result<Vec<String>, ApiError> {
    caller()?.run(progress::finished_lessons).await
}

#[server(endpoint = "finish_lesson", protocol = JsonApi, client = Browser)]
pub async fn finish_lesson(id: String) -> Result<(), ApiError> {
    if !crate::course::CHAPTERS.iter().flat_map(|chapter| chapter.lessons()).any(|lesson| lesson.id == id) {
        return Err(ErrorKind::NotFound.because(format!("There is no lesson with the id '{id:.40}'.")));
    }
    caller()?.run(move |caller| progress::finish_lesson(caller, id)).await
}
