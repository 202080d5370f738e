//! Studies: reading them, and what their authors do to them. A chapter's moves are opened as any game's are, by
//! `library::analysis`.

pub mod feeds;
pub mod pgn;
pub mod saving;
pub mod theory;
pub mod worksheet;

use engine::Color;
use model::{ApiError, Chapter, ChapterChange, ErrorKind, GameId, GameText, Invitation, Study};

use crate::caller::Caller;
use crate::games::tidy_line;
use crate::store::{NewChapter, StoredChapter, StoredStudy};
use crate::{library, links};

type Answer = Result<Study, ApiError>;

/// Anyone who has a study's id may read it.
pub fn get(caller: &Caller, id: &str) -> Answer {
    let StoredStudy { id, author, name, chapters } = caller.store.study(id)?;
    let is_author = author == caller.visitor().player;
    let solved = caller.store.solved_lessons(&caller.visitor().player)?;
    let chapter = |StoredChapter { id, name, variant, side, is_lesson, revision, .. }| Chapter {
        is_solved: solved.contains(&id),
        id,
        name,
        variant,
        side,
        is_lesson,
        revision,
    };
    Ok(Study {
        chapters: chapters.into_iter().map(chapter).collect(),
        presentation: caller.classroom.presentation(&id),
        pupils: if is_author { caller.store.pupils(&id, &author)? } else { Vec::new() },
        id,
        name,
        is_author,
        remarks: Vec::new(),
    })
}

pub fn link(caller: &Caller, id: &str) -> Result<Invitation, ApiError> {
    Ok(links::to_page(caller, &Study::path(&caller.store.study(id)?.id)))
}

/// Returns a study that the caller is about to change.
pub(crate) fn own(caller: &Caller, id: &str) -> Result<StoredStudy, ApiError> {
    let study = caller.store.study(id)?;
    if study.author != caller.visitor().player {
        return Err(ErrorKind::Forbidden.because("Only its author can change a study."));
    }
    Ok(study)
}

/// The study that has a chapter, and that chapter.
pub(crate) fn with_chapter(caller: &Caller, id: &GameId) -> Result<(StoredStudy, StoredChapter), ApiError> {
    let missing =
        || ErrorKind::NotFound.because(format!("There is no chapter with the id '{:.40}'.", id.as_str()));
    let study = caller.store.study(&caller.store.study_of(id)?.ok_or_else(missing)?)?;
    let chapter = study.chapters.iter().find(|chapter| chapter.id == *id).cloned().ok_or_else(missing)?;
    Ok((study, chapter))
}

fn tidy_name(name: Option<String>) -> Result<Option<String>, ApiError> {
    name.map_or(Ok(None), |name| tidy_line(&name, Study::MAX_NAME_LETTERS))
}

fn required_name(name: String) -> Result<String, ApiError> {
    tidy_name(Some(name))?.ok_or_else(|| ErrorKind::Invalid.because("The name is empty."))
}

/// Adds one chapter to a study or, with no `id`, makes a new study of it. Both are called `name`.
pub fn add_chapter(
    caller: &Caller,
    id: Option<String>,
    name: Option<String>,
    side: Option<Color>,
    text: GameText,
) -> Answer {
    let name = tidy_name(name)?;
    let chapter =
        NewChapter { name: name.clone(), side, ..NewChapter::plain(saving::record_of(caller, text)?) };
    get(caller, &saving::add_chapters(caller, id, name, vec![chapter])?)
}

pub fn rename(caller: &Caller, id: &str, name: String) -> Answer {
    caller.store.rename_study(&own(caller, id)?.id, required_name(name)?)?;
    caller.classroom.announce_change();
    get(caller, id)
}

pub fn change_chapter(caller: &Caller, id: &GameId, change: ChapterChange) -> Answer {
    let _editing = caller.classroom.lock();
    let study = own(caller, &with_chapter(caller, id)?.0.id)?;
    let name = change.name.map(required_name).transpose()?;
    caller.store.change_chapter(&study, id, ChapterChange { name, ..change })?;
    caller.classroom.announce_change();
    get(caller, &study.id)
}

/// Deletes a study's chapters, and so the study.
pub async fn delete(caller: &Caller, id: String) -> Result<(), ApiError> {
    let study = caller.run(move |caller| own(caller, &id)).await?;
    library::delete_all(caller, &Vec::from_iter(study.chapters.into_iter().map(|chapter| chapter.id))).await
}
