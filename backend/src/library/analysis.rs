//! Opening games on the analysis board, and saving the analysis.

use arbiter::Game;
use arbiter::pgn::{Document, Entry, Lines, Reader, Score, Tags, WrittenMove};
use model::tree::Purpose;
use model::{AnnotatedGame, ApiError, ErrorKind, GameId, GameText, Item, Line, Move, Source, Study};

use super::notes;
use crate::caller::Caller;
use crate::players::Visitor;
use crate::quota::{Quota, cost};
use crate::record::{Kind, Record, text};
use crate::review;
use crate::store::NewChapter;

fn annotated(document: Document, source: Option<Source>) -> AnnotatedGame {
    AnnotatedGame {
        source,
        variant: document.start.variant(),
        start: document.start.start(),
        items: document.described(),
        result: document.score.to_string(),
        tags: document.tags.0,
        remarks: Vec::new(),
    }
}

fn source(caller: &Caller, record: &Record) -> Result<Source, ApiError> {
    let notes_revision =
        caller.store.notes(&record.id, record.author(caller.visitor()))?.map_or(0, |notes| notes.revision);
    Ok(Source {
        notes_revision: notes::takes_notes(record, caller.visitor()).then_some(notes_revision),
        side: record.side_of(caller.visitor(), &caller.store.profile(&caller.visitor().player)?),
        id: record.id.clone(),
        revision: record.revision,
        is_writable: is_writable(record, caller.visitor()),
        is_analysis: matches!(record.kind, Kind::Analysis(_)),
        study: caller.store.study_of(&record.id)?,
        can_review: review::obstacle(record).is_none(),
        is_reviewed: caller.store.verdicts(record)?.is_some(),
    })
}

fn is_writable(record: &Record, visitor: &Visitor) -> bool {
    !record.is_played_here() && record.player == visitor.player
}

pub fn open(caller: &Caller, link: &GameId) -> Result<AnnotatedGame, ApiError> {
    let record = &caller.store.get(link)?;
    caller.defer_if_long(record)?;
    let document = record.readable_document()?;
    let notes = notes::of(&caller.store, record, caller.visitor())?;
    let with_notes = notes
        .map(|notes| notes::tree(&document, Some(&notes)))
        .transpose()
        .map_err(|error| text::damaged(&error))?;
    let mut annotated = annotated(document, Some(source(caller, record)?));
    if let Some(tree) = with_notes {
        annotated.items = tree.written(Purpose::Notes, Move::clone);
    }
    Ok(annotated)
}

pub fn save_notes(
    caller: &Caller,
    id: &GameId,
    seen: u64,
    items: Vec<Item<String>>,
) -> Result<Source, ApiError> {
    let record = caller.store.get(id)?;
    notes::save(caller, &record, seen, items)?;
    source(caller, &record)
}

pub fn set_up(line: &Line) -> Result<AnnotatedGame, ApiError> {
    let game = Game::replay(line)?;
    let items = (0..game.ply()).map(|ply| Item::Move(WrittenMove::of(&game, ply))).collect();
    let start = game.position(0).begin();
    Ok(annotated(Document { tags: Tags::default(), start, items, game, score: Score::Unknown }, None))
}

pub fn read(pgn: &str) -> Result<AnnotatedGame, ApiError> {
    const MAX_REMARKS: usize = 3;
    let mut remarks = Vec::new();
    let mut games = Reader::new(Lines::new(pgn.as_bytes(), None)).filter_map(|entry| match entry {
        Entry::Game(game) => Some(game),
        Entry::GameWarning(remark) | Entry::TextWarning(remark) => {
            remarks.extend(
                (remarks.len() < MAX_REMARKS).then(|| format!("Line {}: {}.", remark.line, remark.cause)),
            );
            None
        }
    });
    let invalid =
        |cause: &str| ErrorKind::Invalid.because(format!("That PGN or PDN cannot be used: {cause}."));
    match (games.next(), games.next()) {
        (None, _) => Err(invalid("there is no game in it")),
        (Some(Err(error)), _) => Err(invalid(&error.to_string())),
        (Some(Ok(_)), Some(_)) => {
            Err(invalid("it has several games; open it as a study, or import it on the Games page"))
        }
        (Some(Ok(document)), None) => Ok(AnnotatedGame { remarks, ..annotated(*document, None) }),
    }
}

/// The PGN or PDN of what is on the analysis board.
pub fn to_pgn(game_text: GameText) -> Result<String, ApiError> {
    Ok(notes::assemble(game_text)?.to_string())
}

/// Checks what is on the analysis board, and makes it the caller's.
pub(crate) fn record_of(caller: &Caller, game_text: GameText) -> Result<Record, ApiError> {
    Ok(text::record(notes::assemble(game_text)?, caller.visitor().player.clone(), Kind::Analysis))
}

/// Stores analyses as the last chapters of a study. If the study does not exist yet, it is made with `name`.
pub(crate) fn store_chapters(
    caller: &Caller,
    study: &str,
    name: Option<String>,
    mut chapters: Vec<NewChapter>,
) -> Result<(), ApiError> {
    Quota::of(&caller.store, caller.visitor())?.spend(chapters.iter().map(|new| cost(&new.record)).sum())?;
    caller.spend_new_game()?;
    for NewChapter { record, .. } in &mut chapters {
        // An analysis whose date has no digit gets today's.
        record.date.take_if(|date| !date.contains(char::is_numeric));
    }
    caller.store.add_chapters(study, name, &chapters)?;
    caller.classroom.announce_change();
    Ok(())
}

/// Refuses a study whose text would have this many bytes, if that is too many.
pub(crate) fn require_study_size(bytes: usize) -> Result<(), ApiError> {
    if bytes > Study::MAX_BYTES {
        let limit = Study::MAX_BYTES >> 20;
        return Err(ErrorKind::TooLarge
            .because(format!("A study may have at most {limit} MiB of moves and comments.")));
    }
    Ok(())
}

pub(crate) fn text_length(record: &Record) -> usize {
    record.transcript().map_or(0, |transcript| transcript.pgn.len())
}

/// Stores an analysis as a new study of one chapter.
pub fn save_new(caller: &Caller, game_text: GameText) -> Result<Source, ApiError> {
    let record = record_of(caller, game_text)?;
    require_study_size(text_length(&record))?;
    store_chapters(caller, record.id.as_str(), None, vec![NewChapter::plain(record.clone())])?;
    source(caller, &record)
}

/// Replaces an imported game or an analysis, of which the caller has seen the revision `seen`.
pub async fn save_over(
    caller: &Caller,
    id: GameId,
    seen: u64,
    game_text: GameText,
) -> Result<Source, ApiError> {
    let own_id = id.clone();
    let prepare = caller.run(move |caller| {
        let record = record_of(caller, game_text)?;
        if let Some(study) = caller.store.study_of(&own_id)? {
            let others =
                caller.store.study(&study)?.chapters.into_iter().filter(|chapter| chapter.id != own_id);
            require_study_size(others.map(|chapter| chapter.bytes).sum::<usize>() + text_length(&record))?;
        }
        Ok((record, Quota::of(&caller.store, caller.visitor())?))
    });
    let (new, mut quota) = prepare.await?;
    let visitor = caller.visitor().clone();
    let saved = caller.games.rewrite(id, move |old| {
        if !is_writable(old, &visitor) {
            return Err(
                ErrorKind::Forbidden.because("Only your own imported games and analyses can be saved over.")
            );
        } else if old.revision != seen {
            return Err(ErrorKind::Conflict.because("This game was saved elsewhere after you opened it."));
        }
        quota.refund(cost(old));
        quota.spend(cost(&new))?;
        // An imported game stays part of its import.
        let kind = match (&old.kind, new.kind) {
            (Kind::Imported { import, .. }, Kind::Analysis(transcript)) => {
                Kind::Imported { transcript, import: import.clone() }
            }
            (_, kind) => kind,
        };
        Ok(Record { id: old.id.clone(), revision: seen, date: old.date.clone(), kind, ..new })
    });
    let saved = saved.await?;
    caller.classroom.announce_change();
    caller.run(move |caller| source(caller, &saved)).await
}
