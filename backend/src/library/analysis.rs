//! Opening games on the analysis board, and saving notes on them.

use arbiter::Game;
use arbiter::pgn::{Document, Entry, Lines, Reader, Score, Tags, WrittenMove};
use model::tree::Purpose;
use model::{AnnotatedGame, ApiError, ErrorKind, GameId, GameText, Item, Line, Move, Source};

use super::notes;
use crate::caller::Caller;
use crate::players::Visitor;
use crate::record::{Kind, Record, text};
use crate::review;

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

pub(crate) fn source(caller: &Caller, record: &Record) -> Result<Source, ApiError> {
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

pub(crate) fn is_writable(record: &Record, visitor: &Visitor) -> bool {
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
