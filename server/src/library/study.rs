//! Opening games on the analysis board, and saving what was made of them.

use arbiter::Game;
use arbiter::pgn::{Document, ReadError, Score, Tags, Written};
use model::tree::Purpose;
use model::{ApiError, ErrorKind, Item, Line, Move, Source, Study, StudyText};

use super::notes;
use super::quota::{Quota, cost};
use crate::access::Visitor;
use crate::caller::Caller;
use crate::games::Games;
use crate::record::{Record, text};
use crate::review;

fn study(document: Document, source: Option<Source>) -> Study {
    Study {
        source,
        variant: document.start.variant(),
        start: document.start.start(),
        items: document.described(),
        result: document.score.to_string(),
        tags: document.tags.0,
    }
}

fn source(caller: &Caller, record: &Record) -> Result<Source, ApiError> {
    let notes_revision = caller.store.notes(&record.id, &caller.visitor)?.map_or(0, |notes| notes.revision);
    Ok(Source {
        notes_revision: notes::takes_notes(record, &caller.visitor).then_some(notes_revision),
        side: record.side_of(&caller.visitor, &caller.store.profile(&caller.visitor)?),
        id: record.id.clone(),
        revision: record.revision,
        is_writable: is_writable(record, &caller.visitor),
        is_analysis: record.is_analysis,
        can_review: review::obstacle(record).is_none(),
        is_reviewed: review::is_stored(&caller.store, record)?,
    })
}

fn is_writable(record: &Record, visitor: &Visitor) -> bool {
    record.pgn.is_some() && visitor.is_creator(record.creator.as_ref())
}

pub fn open(caller: &Caller, record: &Record) -> Result<Study, ApiError> {
    let damaged = |error: ReadError| ErrorKind::Internal.because(format!("The game is damaged: {error}."));
    let document = record.document().map_err(damaged)?;
    let notes = notes::of(&caller.store, record, &caller.visitor)?;
    let with_notes = notes.map(|notes| notes::tree(&document, Some(&notes))).transpose().map_err(damaged)?;
    let mut study = study(document, Some(source(caller, record)?));
    if let Some(tree) = with_notes {
        study.items = tree.written(Purpose::Notes, Move::clone);
    }
    Ok(study)
}

pub fn save_notes(
    caller: &Caller,
    id: &str,
    seen: u64,
    items: Vec<Item<String>>,
) -> Result<Source, ApiError> {
    let record = caller.store.get(id)?;
    notes::save(caller, &record, seen, items).and_then(|()| source(caller, &record))
}

pub fn set_up(line: &Line) -> Result<Study, ApiError> {
    let game = Game::replay(line)?;
    let items = (0..game.ply()).map(|ply| Item::Move(Written::of(&game, ply))).collect();
    let start = game.position(0).begin();
    Ok(study(Document { tags: Tags::default(), start, items, game, score: Score::Unknown }, None))
}

pub fn read(pgn: &str) -> Result<Study, ApiError> {
    let mut games = Document::parse_all(pgn);
    let invalid =
        |cause: &str| ErrorKind::Invalid.because(format!("That PGN or PDN cannot be used: {cause}."));
    match (games.next(), games.next()) {
        (None, _) => Err(invalid("there is no game in it")),
        (Some(Err(error)), _) => Err(invalid(&error.to_string())),
        (Some(Ok(_)), Some(_)) => {
            Err(invalid("it has several games; import it on the Games page, and open one from there"))
        }
        (Some(Ok(document)), None) => Ok(study(document, None)),
    }
}

pub fn assemble(study_text: StudyText) -> Result<Document, ApiError> {
    Document::assemble(study_text).map_err(|error| {
        ErrorKind::Invalid.because(format!("The analysis cannot be written: {}.", error.cause))
    })
}

/// Stores a new game, or replaces the one at `place`, given as its id and the revision that was seen.
pub async fn save(
    games: &Games,
    caller: &Caller,
    place: Option<(String, u64)>,
    study_text: StudyText,
) -> Result<Source, ApiError> {
    let prepare = caller.run(|Caller { store, visitor, .. }| {
        let record = Record { is_analysis: true, ..text::record(assemble(study_text)?, visitor) };
        Ok((record, Quota::of(store, visitor)?))
    });
    let (mut record, mut quota) = prepare.await?;
    let Some((id, seen)) = place else {
        quota.spend(cost(&record))?;
        caller.limits.new_games.spend(caller.visitor.client)?;
        record.date = record.date.filter(|date| date.contains(char::is_numeric));
        return caller
            .run(move |caller| source(caller, &caller.store.save([&record]).map(|()| record)?))
            .await;
    };
    let visitor = caller.visitor.clone();
    let saved = games.rewrite(id, move |old| {
        if !is_writable(old, &visitor) {
            return Err(
                ErrorKind::Forbidden.because("Only your own imported games and analyses can be saved over.")
            );
        } else if old.revision != seen {
            return Err(ErrorKind::Conflict.because("This game was saved elsewhere after you opened it."));
        }
        quota.refund(cost(old));
        quota.spend(cost(&record))?;
        Ok(Record {
            id: old.id.clone(),
            revision: seen,
            date: old.date.clone(),
            is_analysis: old.is_analysis,
            import: old.import.clone(),
            ..record
        })
    });
    let saved = saved.await?;
    caller.run(move |caller| source(caller, &saved)).await
}
