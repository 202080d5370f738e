//! Laying a draft over what the server sent, and keeping it up to date.

use leptos::prelude::*;
use model::{Move, Study};

use super::state::AnalysisState;
use super::tree::{ROOT, Tree};
use crate::drafts::{self, Subject};
use crate::task::on_change;

/// What goes on the board.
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

pub fn keep(state: AnalysisState, subject: StoredValue<Subject>) {
    on_change(
        move || state.tree.track(),
        move |(), ()| {
            if state.is_changed.get() {
                let result = state.study_text().result.unwrap_or_else(|| "*".into());
                drafts::store(
                    &subject.read_value(),
                    &Study { items: state.tree.read().written(Move::clone), result, ..state.study.get() },
                );
            }
        },
    );
}
