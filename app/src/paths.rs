//! The address of every page, so that one can link to another without importing it.

use leptos_router::location::Url;
use model::{ApiError, ErrorKind, GameId, Move, Picture, PuzzleSet, Shape, Theme, Variant};

pub const HOME: &str = "/";
pub const CHECKERS: &str = "/checkers";
pub const ANALYSIS: &str = "/analysis";
pub const EDITOR: &str = "/editor";
pub const PUZZLES: &str = "/puzzles";
pub const LIBRARY: &str = "/games";
pub const STUDIES: &str = "/studies";
/// The address of every study begins with this.
pub const STUDY: &str = "/study/";
pub const CLUB: &str = model::Club::PATH;
pub const TOURNAMENTS: &str = "/tournament/";
pub const PROGRESS: &str = "/progress";
pub const LEARN: &str = "/learn";
pub const LEARN_TACTICS: &str = "/learn/tactics";
pub const LEARN_SACRIFICE: &str = "/learn/sacrifice";
pub const LEARN_ENDINGS: &str = "/learn/endings";
pub const LEARN_GUIDE: &str = "/learn/guide";
pub const LEARN_CHECKERS: &str = "/learn/checkers";

pub fn game(id: &GameId) -> String {
    format!("/game/{id}")
}

/// The id in an address that [`game`] made.
pub fn game_id(path: &str) -> Option<GameId> {
    Some(path.strip_prefix("/game/")?.trim_end_matches('/').into())
}

/// Whether a game is played at this address.
pub fn is_play(path: &str) -> bool {
    path == HOME || path.trim_end_matches('/') == CHECKERS || game_id(path).is_some()
}

pub fn download(id: &GameId, format: &str) -> String {
    format!("{}/{}", game(id), format.to_lowercase())
}

pub fn tournament(id: &str) -> String {
    model::Tournament::path(id)
}

/// The address of a tournament's page for a projector.
pub fn wall(id: &str) -> String {
    format!("{}/wall", tournament(id))
}

pub fn is_wall(path: &str) -> bool {
    path.starts_with(TOURNAMENTS) && path.trim_end_matches('/').ends_with("/wall")
}

pub fn study(id: &str) -> String {
    model::Study::path(id)
}

pub fn chapter(study_id: &str, chapter: &GameId) -> String {
    format!("{}?chapter={chapter}", study(study_id))
}

/// The address at which a study's lines are practised.
pub fn repertoire(study_id: &str) -> String {
    format!("{}/practice", study(study_id))
}

pub fn ending(id: &str) -> String {
    format!("{LEARN_ENDINGS}?ending={id}")
}

/// The address of a position's SVG file.
pub fn picture(Picture { variant, fen, side, shapes }: &Picture) -> String {
    let shapes = Shape::list(shapes.iter().copied());
    format!("{}?variant={variant}&fen={}&side={side}&shapes={shapes}", Picture::PATH, Url::escape(fen))
}

pub fn puzzle(id: &str) -> String {
    format!("{PUZZLES}?id={id}")
}

/// The address of a variant's puzzles: a set if one is given, or else a theme, or else all of them.
pub fn puzzles(variant: Variant, set: Option<PuzzleSet>, theme: Option<Theme>) -> String {
    let mut parameters = Vec::new();
    if variant != Variant::default() {
        parameters.push(format!("variant={variant}"));
    }
    if let Some(set) = set {
        parameters.push(format!("set={}", set.name()));
    } else if let Some(theme) = theme {
        parameters.push(format!("theme={}", theme.name()));
    }
    let query = parameters.join("&");
    if query.is_empty() { PUZZLES.into() } else { format!("{PUZZLES}?{query}") }
}

/// The address of a stored game on the analysis board.
pub fn analysis(id: &GameId) -> String {
    format!("{ANALYSIS}/{id}")
}

pub fn review(id: &GameId) -> String {
    format!("{}?review=1", analysis(id))
}

pub fn progress(variant: Variant) -> String {
    format!("{PROGRESS}?variant={variant}")
}

/// The address of a position on `page`, which is the analysis board or the editor.
pub fn position(page: &str, variant: Variant, fen: &str) -> String {
    format!("{page}?variant={variant}&fen={}", Url::escape(fen))
}

/// The address of the analysis board with `moves` played from the usual start.
pub fn line(variant: Variant, moves: &[Move]) -> String {
    let codes: Vec<&str> = moves.iter().map(|mv| mv.code.as_str()).collect();
    format!("{ANALYSIS}?variant={variant}&moves={}", codes.join(","))
}

/// Parses the `variant` parameter of an address. Without one, it returns the default variant.
pub fn variant_named(name: Option<String>) -> Result<Variant, ApiError> {
    let variant = name.map_or(Ok(Variant::default()), |name| name.parse());
    variant.map_err(|error| ErrorKind::Invalid.because(format!("{error}.")))
}
