//! The address of every page, so that one can link to another without importing it.

use leptos_router::location::Url;
use model::{ApiError, ErrorKind, Move, PuzzleSet, Theme, Variant};

pub const HOME: &str = "/";
pub const CHECKERS: &str = "/checkers";
pub const ANALYSIS: &str = "/analysis";
pub const EDITOR: &str = "/editor";
pub const PUZZLES: &str = "/puzzles";
pub const LIBRARY: &str = "/games";
pub const PROGRESS: &str = "/progress";
pub const LEARN: &str = "/learn";
pub const LEARN_TACTICS: &str = "/learn/tactics";
pub const LEARN_SACRIFICE: &str = "/learn/sacrifice";
pub const LEARN_GUIDE: &str = "/learn/guide";
pub const LEARN_CHECKERS: &str = "/learn/checkers";

pub fn game(id: &str) -> String {
    format!("/game/{id}")
}

/// The id in an address that [`game`] made.
pub fn game_id(path: &str) -> Option<&str> {
    Some(path.strip_prefix("/game/")?.trim_end_matches('/'))
}

/// Whether a game is played at this address.
pub fn is_play(path: &str) -> bool {
    path == HOME || path.trim_end_matches('/') == CHECKERS || game_id(path).is_some()
}

pub fn download(id: &str, format: &str) -> String {
    format!("{}/{}", game(id), format.to_lowercase())
}

pub fn puzzle(id: &str) -> String {
    format!("{PUZZLES}?id={id}")
}

/// The puzzles for players of a variant: a set, or else those of a theme, or else all.
pub fn puzzles(variant: Variant, set: Option<PuzzleSet>, theme: Option<Theme>) -> String {
    let book = Some(variant.style().puzzles).filter(|&book| book != Variant::default());
    let choice =
        set.map(|set| format!("set={}", set.name())).or(theme.map(|theme| format!("theme={}", theme.name())));
    let query =
        Vec::from_iter(book.map(|book| format!("variant={book}")).into_iter().chain(choice)).join("&");
    if query.is_empty() { PUZZLES.into() } else { format!("{PUZZLES}?{query}") }
}

/// A stored game on the analysis board.
pub fn analysis(id: &str) -> String {
    format!("{ANALYSIS}/{id}")
}

pub fn review(id: &str) -> String {
    format!("{}?review=1", analysis(id))
}

pub fn progress(variant: Variant) -> String {
    format!("{PROGRESS}?variant={variant}")
}

/// A position on a `page` that takes one: the analysis board or the editor.
pub fn position(page: &str, variant: Variant, fen: &str) -> String {
    format!("{page}?variant={variant}&fen={}", Url::escape(fen))
}

/// Some moves from the usual start, on the analysis board.
pub fn line(variant: Variant, moves: &[Move]) -> String {
    let codes: Vec<&str> = moves.iter().map(|mv| mv.code.as_str()).collect();
    format!("{ANALYSIS}?variant={variant}&moves={}", codes.join(","))
}

/// Reads the variant in an address.
pub fn variant_named(name: Option<String>) -> Result<Variant, ApiError> {
    let variant = name.map_or(Ok(Variant::default()), |name| name.parse());
    variant.map_err(|error| ErrorKind::Invalid.because(format!("{error}.")))
}
