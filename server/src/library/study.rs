//! Opening games on the analysis board, and saving what was made of them.

use arbiter::Game;
use arbiter::pgn::{Document, Flaw, Score, Tags};
use model::{ApiError, ErrorKind, Line, Manuscript, Source, Study};

use super::convert;
use crate::access::Visitor;
use crate::games::Record;
use crate::review;
use crate::service::Service;

fn study(document: Document, source: Option<Source>) -> Result<Study, ApiError> {
    Ok(Study {
        source,
        variant: document.start.variant().require_analysis()?,
        start: document.start.start(),
        items: document.described(),
        result: document.score.to_string(),
        tags: document.tags.0,
    })
}

fn source(service: &Service, visitor: &Visitor, record: &Record) -> Result<Source, ApiError> {
    Ok(Source {
        id: record.id.clone(),
        revision: record.revision,
        is_writable: is_writable(record, visitor),
        is_analysis: record.is_analysis,
        can_review: review::obstacle(record).is_none(),
        is_reviewed: review::is_stored(&service.store, record)?,
    })
}

fn is_writable(record: &Record, visitor: &Visitor) -> bool {
    record.pgn.is_some() && visitor.is_creator(record.creator.as_ref())
}

pub fn open(service: &Service, visitor: &Visitor, id: &str) -> Result<Study, ApiError> {
    let record = service.games.record(id)?;
    let damaged = |flaw: Flaw| ErrorKind::Internal.because(format!("The game is damaged: {flaw}."));
    study(record.document().map_err(damaged)?, Some(source(service, visitor, &record)?))
}

pub fn set_up(position: &Line) -> Result<Study, ApiError> {
    let game = Game::replay(position)?.now().begin();
    study(
        Document {
            tags: Tags::default(),
            start: game.clone(),
            items: Vec::new(),
            game,
            score: Score::Unknown,
        },
        None,
    )
}

pub fn read(pgn: &str) -> Result<Study, ApiError> {
    let mut games = Document::parse_all(pgn);
    let invalid = |cause: &str| ErrorKind::Invalid.because(format!("That PGN cannot be used: {cause}."));
    match (games.next(), games.next()) {
        (None, _) => Err(invalid("there is no game in it")),
        (Some(Err(flaw)), _) => Err(invalid(&flaw.to_string())),
        (Some(Ok(_)), Some(_)) => {
            Err(invalid("it has several games; import it on the Games page, and open one from there"))
        }
        (Some(Ok(document)), None) => study(document, None),
    }
}

pub fn assemble(manuscript: Manuscript) -> Result<Document, ApiError> {
    manuscript.variant.require_analysis()?;
    Document::assemble(manuscript).map_err(|flaw| {
        ErrorKind::Invalid.because(format!("The analysis cannot be written: {}.", flaw.cause))
    })
}

/// Stores a new game, or replaces the one at `place`, given as its id and the revision that was seen.
pub fn save(
    service: &Service,
    visitor: &Visitor,
    place: Option<(String, u64)>,
    manuscript: Manuscript,
) -> Result<Source, ApiError> {
    let mut record = Record { is_analysis: true, ..convert::record(assemble(manuscript)?, visitor) };
    let Some((id, seen)) = place else {
        service.limits.new_games.spend(visitor.client)?;
        record.date = record.date.filter(|date| date.contains(char::is_numeric));
        service.store.save([&record])?;
        return source(service, visitor, &record);
    };
    let saved =
        service.games.open(&id, visitor)?.rewrite(|old| {
            match (is_writable(old, visitor), old.revision == seen) {
                (false, _) => Err(ErrorKind::Forbidden
                    .because("Only your own imported games and analyses can be saved over.")),
                (_, false) => {
                    Err(ErrorKind::Conflict.because("This game was saved elsewhere after you opened it."))
                }
                _ => Ok(Record {
                    id,
                    revision: seen,
                    date: old.date.clone(),
                    is_analysis: old.is_analysis,
                    ..record
                }),
            }
        })?;
    source(service, visitor, &saved)
}
