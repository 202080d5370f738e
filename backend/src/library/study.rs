//! Opening games on the analysis board, and saving the analysis.

use arbiter::Game;
use arbiter::pgn::{Document, Entry, Lines, ReadError, Reader, Score, Tags, WrittenMove};
use model::tree::Purpose;
use model::{ApiError, ErrorKind, GameId, Item, Line, Move, Source, Study, StudyText};

use super::notes;
use crate::caller::Caller;
use crate::players::Visitor;
use crate::quota::{Quota, cost};
use crate::record::{Kind, Record, text};
use crate::review;

fn study(document: Document, source: Option<Source>) -> Study {
    Study {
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
        can_review: review::obstacle(record).is_none(),
        is_reviewed: caller.store.verdicts(record)?.is_some(),
    })
}

fn is_writable(record: &Record, visitor: &Visitor) -> bool {
    !record.is_played_here() && record.player == visitor.player
}

pub fn open(caller: &Caller, link: &GameId) -> Result<Study, ApiError> {
    let record = &caller.store.get(link)?;
    caller.defer_if_long(record)?;
    let damaged = |error: ReadError| ErrorKind::Internal.because(format!("The game is damaged: {error}."));
    let document = record.document().map_err(damaged)?;
    let notes = notes::of(&caller.store, record, caller.visitor())?;
    let with_notes = notes.map(|notes| notes::tree(&document, Some(&notes))).transpose().map_err(damaged)?;
    let mut study = study(document, Some(source(caller, record)?));
    if let Some(tree) = with_notes {
        study.items = tree.written(Purpose::Notes, Move::clone);
    }
    Ok(study)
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

pub fn set_up(line: &Line) -> Result<Study, ApiError> {
    let game = Game::replay(line)?;
    let items = (0..game.ply()).map(|ply| Item::Move(WrittenMove::of(&game, ply))).collect();
    let start = game.position(0).begin();
    Ok(study(Document { tags: Tags::default(), start, items, game, score: Score::Unknown }, None))
}

pub fn read(pgn: &str) -> Result<Study, ApiError> {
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
            Err(invalid("it has several games; import it on the Games page, and open one from there"))
        }
        (Some(Ok(document)), None) => Ok(Study { remarks, ..study(*document, None) }),
    }
}

/// The PGN or PDN of what is on the analysis board.
pub fn to_pgn(study_text: StudyText) -> Result<String, ApiError> {
    Ok(notes::assemble(study_text)?.to_string())
}

fn analysis_record(caller: &Caller, study_text: StudyText) -> Result<Record, ApiError> {
    Ok(text::record(notes::assemble(study_text)?, caller.visitor().player.clone(), Kind::Analysis))
}

/// Stores an analysis as a new game.
pub fn save_new(caller: &Caller, study_text: StudyText) -> Result<Source, ApiError> {
    let mut record = analysis_record(caller, study_text)?;
    Quota::of(&caller.store, caller.visitor())?.spend(cost(&record))?;
    caller.spend_new_game()?;
    // An analysis whose date has no digit gets today's.
    record.date = record.date.filter(|date| date.contains(char::is_numeric));
    caller.store.save([&record])?;
    source(caller, &record)
}

/// Replaces an imported game or an analysis, of which the caller has seen the revision `seen`.
pub async fn save_over(
    caller: &Caller,
    id: GameId,
    seen: u64,
    study_text: StudyText,
) -> Result<Source, ApiError> {
    let prepare = caller.run(|caller| {
        Ok((analysis_record(caller, study_text)?, Quota::of(&caller.store, caller.visitor())?))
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
    caller.run(move |caller| source(caller, &saved)).await
}
