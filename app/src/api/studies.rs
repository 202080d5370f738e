//! The server functions for studies, and for practising lessons, repertoires and endings.

use engine::Color;
use leptos::server;
use model::{
    ApiError, ChapterChange, Departure, EndingSummary, GameId, GameText, Invitation, Line, Practice, Study,
    StudySummary, Subject, Worksheet,
};

use super::client::Browser;
use super::protocol::JsonApi;
#[cfg(feature = "ssr")]
use super::server::*;

/// Returns a study's name and chapters. `/api/study` opens one chapter's moves.
#[server(endpoint = "get_study", protocol = JsonApi, client = Browser)]
pub async fn get_study(id: String) -> Result<Study, ApiError> {
    caller()?.run(move |caller| studies::get(caller, &id)).await
}

/// Lists the studies that the caller practises or has made.
#[server(endpoint = "studies", protocol = JsonApi, client = Browser)]
pub async fn list_studies() -> Result<Vec<StudySummary>, ApiError> {
    caller()?.run(practice::listing::all_studies).await
}

/// Makes a study with a chapter for each game in a text. With `id`, the chapters are added to that study.
#[server(endpoint = "import_study", protocol = JsonApi, client = Browser)]
pub async fn import_study(id: Option<String>, pgn: String) -> Result<Study, ApiError> {
    caller()?.run(move |caller| studies::pgn::import(caller, id, pgn.as_bytes())).await
}

/// Adds a chapter at the end of a study. With no `id`, it makes a study that has only this chapter.
#[server(endpoint = "add_chapter", protocol = JsonApi, client = Browser)]
pub async fn add_chapter(
    id: Option<String>,
    name: Option<String>,
    side: Option<Color>,
    text: GameText,
) -> Result<Study, ApiError> {
    caller()?.run(move |caller| studies::add_chapter(caller, id, name, side, text)).await
}

#[server(endpoint = "rename_study", protocol = JsonApi, client = Browser)]
pub async fn rename_study(id: String, name: String) -> Result<Study, ApiError> {
    caller()?.run(move |caller| studies::rename(caller, &id, name)).await
}

/// Changes the settings of the chapter with this `id`, or moves it within its study.
#[server(endpoint = "change_chapter", protocol = JsonApi, client = Browser)]
pub async fn change_chapter(id: GameId, change: ChapterChange) -> Result<Study, ApiError> {
    caller()?.run(move |caller| studies::change_chapter(caller, &id, change)).await
}

#[server(endpoint = "delete_study", protocol = JsonApi, client = Browser)]
pub async fn delete_study(id: String) -> Result<(), ApiError> {
    studies::delete(&caller()?, id).await
}

/// Returns the link with which anyone can read a study and solve its lessons.
#[server(endpoint = "study_link", protocol = JsonApi, client = Browser)]
pub async fn study_link(id: String) -> Result<Invitation, ApiError> {
    caller()?.run(move |caller| studies::link(caller, &id)).await
}

#[server(endpoint = "study_worksheet", protocol = JsonApi, client = Browser)]
pub async fn study_worksheet(id: String) -> Result<Worksheet, ApiError> {
    caller()?.run(move |caller| studies::worksheet::of_study(caller, &id)).await
}

/// Returns the caller's study of the theory after a line, for one side. It is made on the first request.
#[server(endpoint = "theory_study", protocol = JsonApi, client = Browser)]
pub async fn theory_study(line: Line, side: Color) -> Result<Study, ApiError> {
    caller()?.run(move |caller| studies::theory::study(caller, &line, side)).await
}

/// Begins a lesson, an ending, or a repertoire's next line.
#[server(endpoint = "practice", protocol = JsonApi, client = Browser)]
pub async fn begin_practice(subject: Subject) -> Result<Practice, ApiError> {
    caller()?.run(move |caller| practice::begin(caller, &subject)).await
}

/// Judges the move `code` at the end of `line`, and answers it. With no `code`, it shows the right move.
#[server(endpoint = "practice_move", protocol = JsonApi, client = Browser)]
pub async fn practice_move(subject: Subject, line: Line, code: Option<String>) -> Result<Practice, ApiError> {
    practice::play(&caller()?, subject, line, code).await
}

/// Takes a study off the caller's list of repertoires.
#[server(endpoint = "stop_practising", protocol = JsonApi, client = Browser)]
pub async fn stop_practising(id: String) -> Result<(), ApiError> {
    caller()?.run(move |caller| practice::lines::stop(caller, &id)).await
}

/// Says where one of the caller's games left the repertoires that they practise.
#[server(name = GetDeparture, endpoint = "departure", protocol = JsonApi, client = Browser)]
pub async fn departure(id: GameId) -> Result<Option<Departure>, ApiError> {
    caller()?.run(move |caller| practice::departure::find(caller, &id)).await
}

/// Adds the line that [`departure`] offers for a game to its chapter.
#[server(endpoint = "add_line", protocol = JsonApi, client = Browser)]
pub async fn add_line(id: GameId) -> Result<(), ApiError> {
    practice::departure::add_line(&caller()?, id).await
}

#[server(endpoint = "endings", protocol = JsonApi, client = Browser)]
pub async fn endings() -> Result<Vec<EndingSummary>, ApiError> {
    caller()?.run(practice::endings::list).await
}
