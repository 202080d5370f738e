//! Unsaved work. It is kept in the tab's storage under the page's address, so that neither a reload
//! nor a visit to another page loses it.

use leptos::prelude::*;
use model::{Move, Study};

use super::desk::Desk;
use super::tree::{ROOT, Tree};
use super::{PATH, Visit, storage};
use crate::address::position_query;

use crate::task::on_change;

/// What goes on the desk.
pub struct Opened {
    pub study: Study,
    pub game: Vec<Move>,
    pub tree: Tree,
    pub is_draft: bool,
}

impl Opened {
    /// The tree is the draft's, but what is known about a stored game is the server's.
    pub fn new(sent: Study, draft: Option<Study>) -> Opened {
        let is_draft = draft.is_some();
        let (mut study, draft) = match draft {
            Some(draft) if sent.source.is_none() => (draft, None),
            draft => (sent, draft),
        };
        let mut tree = Tree::from_items(std::mem::take(&mut study.items));
        let game = tree.main_line();
        if let (Some(draft), Some(source)) = (draft, &mut study.source) {
            let seen = draft.source.map_or(source.revision, |source| source.revision);
            tree = Tree::from_items(draft.items);
            if source.is_writable {
                // Saving must not overwrite a version that the draft has never seen.
                source.revision = seen;
            } else if seen != source.revision {
                // The game has gone on since, and is the main line again.
                let end = tree.graft(ROOT, &game);
                while tree.branch_of(end).is_some() {
                    tree.promote(end);
                }
            }
        }
        Opened { study, game, tree, is_draft }
    }
}

fn key(address: &str) -> String {
    format!("hoplite-draft {address}")
}

pub fn load(address: &str) -> Option<Study> {
    storage::load(&key(address))
}

fn store(address: &str, study: &Study) {
    storage::store(&key(address), study);
}

/// Gives a study an address of its own, so that the back button finds any unsaved work on the last.
pub fn open_on_new_board(study: &Study) -> String {
    let (variant, fen, board) =
        (study.variant, study.start.frame.fen.clone(), js_sys::Date::now().to_string());
    let address = format!("{PATH}{}&board={board}", position_query(variant, &fen));
    if !study.items.is_empty() || !study.tags.is_empty() {
        let visit = Visit {
            variant: Some(variant.to_string()),
            fen: Some(fen),
            board: Some(board),
            ..Visit::default()
        };
        store(&visit.subject(), study);
    }
    address
}

pub fn discard(address: &str) {
    storage::remove(&key(address));
}

pub fn keep(desk: Desk, address: StoredValue<String>) {
    on_change(
        move || desk.tree.track(),
        move |(), ()| {
            if desk.is_changed.get() {
                let result = desk.manuscript().result.unwrap_or_else(|| "*".into());
                store(
                    &address.read_value(),
                    &Study { items: desk.tree.read().written(Move::clone), result, ..desk.study.get() },
                );
            }
        },
    );
}
