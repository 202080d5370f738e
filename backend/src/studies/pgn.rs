//! A study as PGN, in lichess's form: one game for each chapter, with the study's and the chapter's settings as tags.

use arbiter::pgn::{Document, Entry, Lines, Reader};
use model::{ApiError, ErrorKind, Study, file_stem};

use super::saving;
use crate::caller::Caller;
use crate::library::{Download, FileName};
use crate::record::{Kind, text};
use crate::store::NewChapter;

const STUDY_NAME: &str = "StudyName";
const CHAPTER_NAME: &str = "ChapterName";
const ORIENTATION: &str = "Orientation";
const CHAPTER_MODE: &str = "ChapterMode";
const LESSON_MODE: &str = "gamebook";
const EVENT: &str = "Event";
/// Stands between the study's and the chapter's name in an event.
const SEPARATOR: &str = ": ";

/// Removes a tag, and returns its value if that says anything.
fn take_tag(document: &mut Document, name: &str) -> Option<String> {
    let value = document.tags.known(name).map(String::from);
    document.tags.0.retain(|(own, _)| own != name);
    value
}

/// Another program's name may be longer than ours, which is no reason to refuse its file.
fn shortened(name: &str) -> Option<String> {
    let words = Vec::from_iter(
        name.split(|letter: char| letter.is_whitespace() || letter.is_control())
            .filter(|word| !word.is_empty()),
    );
    Some(String::from_iter(words.join(" ").chars().take(Study::MAX_NAME_LETTERS)))
        .filter(|name| !name.is_empty())
}

/// Returns a text's games, and the first few remarks on how it was read.
fn read_games(bytes: &[u8]) -> Result<(Vec<Document>, Vec<String>), ApiError> {
    const MAX_REMARKS: usize = 5;
    let mut remarks = Vec::new();
    let invalid = |cause: String| ErrorKind::Invalid.because(format!("Nothing was imported: {cause}."));
    let mut documents = Vec::new();
    for entry in Reader::new(Lines::new(bytes, None)) {
        let game = match entry {
            Entry::Game(game) => game,
            Entry::GameWarning(remark) | Entry::TextWarning(remark) => {
                remarks.extend(
                    (remarks.len() < MAX_REMARKS).then(|| format!("Line {}: {}.", remark.line, remark.cause)),
                );
                continue;
            }
        };
        if documents.len() == Study::MAX_CHAPTERS {
            return Err(saving::too_many_chapters());
        }
        let number = documents.len() + 1;
        documents.push(*game.map_err(|error| invalid(format!("chapter {number}, {error}")))?);
    }
    if documents.is_empty() {
        Err(invalid("there is no game in that text".into()))
    } else {
        Ok((documents, remarks))
    }
}

/// The study's name in an older export, in which every event reads "Study: Chapter".
fn name_in_events(documents: &[Document]) -> Option<String> {
    let (name, _) = documents[0].tags.known(EVENT)?.split_once(SEPARATOR)?;
    let prefix = format!("{name}{SEPARATOR}");
    let has_prefix =
        |document: &Document| document.tags.known(EVENT).is_some_and(|event| event.starts_with(&prefix));
    documents.iter().all(has_prefix).then(|| name.into())
}

/// Adds a text's games to one of the caller's studies or, with no `id`, makes a study of them.
pub fn import(caller: &Caller, id: Option<String>, bytes: &[u8]) -> Result<Study, ApiError> {
    let (documents, remarks) = read_games(bytes)?;
    let tagged = documents.iter().find_map(|document| document.tags.known(STUDY_NAME).map(String::from));
    let name = tagged.or_else(|| name_in_events(&documents));
    let chapter = |mut document: Document| {
        take_tag(&mut document, STUDY_NAME);
        let in_event = name.as_ref().and_then(|name| {
            Some(document.tags.known(EVENT)?.strip_prefix(name)?.strip_prefix(SEPARATOR)?.to_owned())
        });
        let own_name = take_tag(&mut document, CHAPTER_NAME).or(in_event.clone());
        if in_event.is_some() && in_event == own_name {
            // Such an event only repeats the two names, and would be wrong after a change to either.
            take_tag(&mut document, EVENT);
        }
        NewChapter {
            name: own_name.as_deref().and_then(shortened),
            side: take_tag(&mut document, ORIENTATION).and_then(|side| side.to_lowercase().parse().ok()),
            is_lesson: take_tag(&mut document, CHAPTER_MODE).is_some_and(|mode| mode == LESSON_MODE),
            record: text::record(document, caller.visitor().player.clone(), Kind::Analysis),
        }
    };
    let chapters = documents.into_iter().map(chapter).collect();
    let id = saving::add_chapters(caller, id, name.as_deref().and_then(shortened), chapters)?;
    Ok(Study { remarks, ..super::get(caller, &id)? })
}

pub fn export(caller: &Caller, id: &str) -> Result<Download, ApiError> {
    let study = caller.store.study(id)?;
    let mut text = String::new();
    for chapter in &study.chapters {
        let mut document = caller.store.get(&chapter.id)?.readable_document()?;
        for name in [STUDY_NAME, CHAPTER_NAME, ORIENTATION, CHAPTER_MODE] {
            take_tag(&mut document, name);
        }
        let event = take_tag(&mut document, EVENT).filter(|event| *event != chapter.name);
        let tags = &mut document.tags;
        tags.push(EVENT, event.unwrap_or_else(|| format!("{}{SEPARATOR}{}", study.name, chapter.name)));
        tags.push(STUDY_NAME, &study.name);
        tags.push(CHAPTER_NAME, &chapter.name);
        tags.push(ORIENTATION, chapter.side.name());
        if chapter.is_lesson {
            tags.push(CHAPTER_MODE, LESSON_MODE);
        }
        text += &document.to_string();
    }
    let name = FileName {
        stem: file_stem([None, None], Some(&study.name), None),
        variant: study.chapters[0].variant,
    };
    Ok(Download { name, text })
}
