//! Storing what is on the analysis board: as new chapters, or over an older version.

use model::{ApiError, ErrorKind, GameId, GameText, Source, Study};

use crate::caller::Caller;
use crate::library::analysis::{is_writable, source};
use crate::library::notes;
use crate::players::new_id;
use crate::quota::{Quota, cost};
use crate::record::{Kind, Record, text};
use crate::store::{NewChapter, StoredStudy};

/// A longer name for a series of saves is refused.
const MAX_SERIES_BYTES: usize = 64;

/// Checks what is on the analysis board, and makes it the caller's.
pub(super) fn record_of(caller: &Caller, game_text: GameText) -> Result<Record, ApiError> {
    Ok(text::record(notes::assemble(game_text)?, caller.visitor().player.clone(), Kind::Analysis))
}

fn text_length(record: &Record) -> usize {
    record.transcript().map_or(0, |transcript| transcript.pgn.len())
}

/// Refuses a study whose text would have this many bytes, if that is too many.
fn require_study_size(bytes: usize) -> Result<(), ApiError> {
    if bytes > Study::MAX_BYTES {
        let limit = Study::MAX_BYTES >> 20;
        return Err(ErrorKind::TooLarge
            .because(format!("A study may have at most {limit} MiB of moves and comments.")));
    }
    Ok(())
}

pub(super) fn too_many_chapters() -> ApiError {
    ErrorKind::TooLarge.because(format!("A study may have at most {} chapters.", Study::MAX_CHAPTERS))
}

/// Adds chapters to one of the caller's studies or, with no `id`, makes a study of them that is called `name`. It
/// returns the study's id.
pub(super) fn add_chapters(
    caller: &Caller,
    id: Option<String>,
    name: Option<String>,
    mut chapters: Vec<NewChapter>,
) -> Result<String, ApiError> {
    let _editing = caller.classroom.lock();
    let old = id.map(|id| super::own(caller, &id)).transpose()?;
    if old.as_ref().map_or(0, |old| old.chapters.len()) + chapters.len() > Study::MAX_CHAPTERS {
        return Err(too_many_chapters());
    }
    let added: usize = chapters.iter().map(|new| text_length(&new.record)).sum();
    require_study_size(old.as_ref().map_or(0, StoredStudy::bytes) + added)?;
    Quota::of(&caller.store, caller.visitor())?.spend(chapters.iter().map(|new| cost(&new.record)).sum())?;
    caller.spend_new_game()?;
    for NewChapter { record, .. } in &mut chapters {
        // An analysis whose date has no digit gets today's.
        record.date.take_if(|date| !date.contains(char::is_numeric));
    }
    let id = old.map_or_else(new_id, |old| old.id);
    caller.store.add_chapters(&id, name, &chapters)?;
    caller.classroom.announce_change();
    Ok(id)
}

/// Stores an analysis as a new study of one chapter. A copy of a chapter gets that chapter's settings, and joins
/// its study if that is the caller's and has room.
pub fn save_new(caller: &Caller, game_text: GameText, copy_of: Option<&GameId>) -> Result<Source, ApiError> {
    const SUFFIX: &str = " (copy)";
    let record = record_of(caller, game_text)?;
    let original = copy_of.and_then(|id| super::with_chapter(caller, id).ok());
    let chapter = || {
        let plain = NewChapter::plain(record.clone());
        let Some((_, original)) = &original else { return vec![plain] };
        let name =
            String::from_iter(original.name.chars().take(Study::MAX_NAME_LETTERS - SUFFIX.len())) + SUFFIX;
        vec![NewChapter {
            name: Some(name),
            side: Some(original.side),
            is_lesson: original.is_lesson,
            ..plain
        }]
    };
    let beside_original =
        original.as_ref().map(|(study, _)| add_chapters(caller, Some(study.id.clone()), None, chapter()));
    if beside_original.is_none_or(|added| added.is_err()) {
        add_chapters(caller, None, None, chapter())?;
    }
    source(caller, &record)
}

/// Replaces an imported game or an analysis, of which the caller has seen the revision `seen`.
///
/// A page may never hear that a save has arrived. It therefore gives its saves one `series` name until it does, and
/// may replace a version that it has not seen if the same series made it. Such a save is also no conflict if it
/// changes nothing, as when a second tab has picked up the first one's draft.
pub async fn save_over(
    caller: &Caller,
    id: GameId,
    seen: u64,
    series: Option<String>,
    game_text: GameText,
) -> Result<Source, ApiError> {
    if series.as_ref().is_some_and(|series| series.len() > MAX_SERIES_BYTES) {
        return Err(
            ErrorKind::Invalid.because(format!("The series may have at most {MAX_SERIES_BYTES} bytes."))
        );
    }
    let (own_id, is_in_series) = (id.clone(), series.is_some());
    let prepare = caller.run(move |caller| {
        let record = record_of(caller, game_text)?;
        if let Some(study) = caller.store.study_of(&own_id)? {
            let others =
                caller.store.study(&study)?.chapters.into_iter().filter(|chapter| chapter.id != own_id);
            require_study_size(others.map(|chapter| chapter.bytes).sum::<usize>() + text_length(&record))?;
        }
        let old = caller.store.get(&own_id)?;
        let is_stored =
            is_in_series && is_writable(&old, caller.visitor()) && old.to_pgn() == record.to_pgn();
        let stored = is_stored.then(|| source(caller, &old)).transpose()?;
        Ok((record, Quota::of(&caller.store, caller.visitor())?, stored))
    });
    let (new, mut quota, stored) = prepare.await?;
    if let Some(source) = stored {
        return Ok(source);
    }
    let own_caller = caller.clone();
    let saved = caller.games.rewrite(id, move |old| {
        let classroom = &own_caller.classroom;
        let is_own_version =
            series.as_ref().is_some_and(|series| classroom.was_saved_by(&old.id, old.revision, series));
        if !is_writable(old, own_caller.visitor()) {
            return Err(
                ErrorKind::Forbidden.because("Only your own imported games and analyses can be saved over.")
            );
        } else if old.revision != seen && !is_own_version {
            return Err(ErrorKind::Conflict.because("This game was saved elsewhere after you opened it."));
        }
        quota.refund(cost(old));
        quota.spend(cost(&new))?;
        classroom.note_save(&old.id, old.revision + 1, series);
        // An imported game stays part of its import.
        let kind = match (&old.kind, new.kind) {
            (Kind::Imported { import, .. }, Kind::Analysis(transcript)) => {
                Kind::Imported { transcript, import: import.clone() }
            }
            (_, kind) => kind,
        };
        Ok(Record { id: old.id.clone(), revision: old.revision, date: old.date.clone(), kind, ..new })
    });
    let saved = saved.await?;
    caller.classroom.announce_change();
    caller.run(move |caller| source(caller, &saved)).await
}
