//! A game together with one person's notes on it, and with its review.

use arbiter::pgn::{Document, ReadError};
use model::tree::{Purpose, ROOT, Tree};
use model::{ApiError, ErrorKind, GameText, Item, commands};

use crate::caller::Caller;
use crate::players::Visitor;
use crate::quota::Quota;
use crate::record::{Record, text};
use crate::review;
use crate::store::{Notes, Store, StoreError};

/// The tag by which a download says that Hoplite has marked it.
pub const ANNOTATOR: &str = "Annotator";

/// Whether a visitor can keep notes on a game: one played here that they can list. An imported game holds its
/// own.
pub fn takes_notes(record: &Record, visitor: &Visitor) -> bool {
    let is_theirs =
        visitor.is_owner() || record.player == visitor.player || !record.seats_of(visitor).is_empty();
    record.is_played_here() && record.ply() > 0 && is_theirs
}

/// Merges notes into a game. The game is always the main line, even if it has changed since the notes were
/// saved.
pub fn tree(document: &Document, notes: Option<&Notes>) -> Result<Tree, ReadError> {
    let plain = Tree::from_items(document.described());
    let game = plain.main_line();
    let mut tree = match notes {
        Some(notes) => Tree::from_items(Document::parse(&notes.pgn)?.described()),
        None => plain.clone(),
    };
    tree.fix_game(&game);
    let mut in_notes = ROOT;
    let mut in_game = ROOT;
    for mv in &game {
        let Some(next) = tree.child(in_notes, &mv.code).zip(plain.child(in_game, &mv.code)) else { break };
        (in_notes, in_game) = next;
        // Moves played since have clock times that the notes lack.
        if commands(&tree[in_notes].comment).is_empty() {
            tree[in_notes].comment.insert_str(0, &commands(&plain[in_game].comment));
        }
    }
    Ok(tree)
}

fn with_items(document: &Document, items: Vec<Item<String>>) -> GameText {
    GameText {
        variant: document.start.variant(),
        fen: Some(document.start.start_fen()),
        tags: document.tags.0.clone(),
        result: Some(document.score.to_string()),
        items,
    }
}

/// Checks a game that the analysis board has sent, and turns it into a document.
pub fn assemble(text: GameText) -> Result<Document, ApiError> {
    Document::assemble(text).map_err(|error| {
        ErrorKind::Invalid.because(format!("The analysis cannot be written: {}.", error.cause))
    })
}

fn annotated(
    record: &Record,
    notes: Option<&Notes>,
    report: Option<&model::Report>,
) -> Result<String, ReadError> {
    let mut document = record.document()?;
    let mut tree = tree(&document, notes)?;
    if let Some(report) = report {
        if document.tags.get(ANNOTATOR).is_none() {
            document.tags.push(ANNOTATOR, text::SITE);
        }
        let game = tree.main_line();
        tree.mark(&game, &report.faults, &report.credits);
        tree.score(&game, &report.scores);
    }
    let items = tree.written(Purpose::Export, |mv| mv.code.clone());
    Ok(Document::assemble(with_items(&document, items))?.to_string())
}

/// A visitor's notes on a game. With every move taken back, they have nothing to be variations of.
pub fn of(store: &Store, record: &Record, visitor: &Visitor) -> Result<Option<Notes>, StoreError> {
    if takes_notes(record, visitor) { store.notes(&record.id, record.author(visitor)) } else { Ok(None) }
}

/// A game's PGN with the visitor's notes.
pub fn pgn(store: &Store, record: &Record, visitor: &Visitor) -> Result<String, StoreError> {
    match of(store, record, visitor)? {
        Some(notes) => {
            annotated(record, Some(&notes), None).map_err(|error| StoreError::Damaged(error.to_string()))
        }
        None => Ok(record.to_pgn()),
    }
}

/// A game's PGN with the visitor's notes and the review's marks. Marks that would pass a limit of PGN are
/// left out.
pub fn pgn_with_review(store: &Store, record: &Record, visitor: &Visitor) -> Result<String, ApiError> {
    let notes = of(store, record, visitor)?;
    let marked = review::report(store, record)?
        .and_then(|report| annotated(record, notes.as_ref(), Some(&report)).ok());
    Ok(marked.map_or_else(|| pgn(store, record, visitor), Ok)?)
}

/// Replaces the caller's notes, unless those have changed since the revision `seen`.
pub fn save(caller: &Caller, record: &Record, seen: u64, items: Vec<Item<String>>) -> Result<(), ApiError> {
    let store = &caller.store;
    let visitor = caller.visitor();
    if !takes_notes(record, visitor) {
        return Err(
            ErrorKind::Forbidden.because("Notes can be kept only on your own games that were played here.")
        );
    }
    let old = store.notes(&record.id, record.author(visitor))?;
    if old.as_ref().map_or(0, |old| old.revision) != seen {
        return Err(ErrorKind::Conflict.because("These notes were saved elsewhere after you opened them."));
    }
    let text = GameText { result: None, ..with_items(&text::document(record), items) };
    let notes = Notes { revision: seen + 1, pgn: assemble(text)?.to_string() };
    // What is stored must be fit to open.
    annotated(record, Some(&notes), None).map_err(|error| {
        ErrorKind::Invalid.because(format!("The notes cannot be written: {}.", error.cause))
    })?;
    let mut quota = Quota::of(store, visitor)?;
    quota.refund(old.map_or(0, |old| old.pgn.len() as u64));
    quota.spend(notes.pgn.len() as u64)?;
    Ok(store.save_notes(&record.id, record.author(visitor), notes)?)
}
