//! Laying a draft over what the server sent, and keeping it up to date.

use leptos::prelude::*;
use model::tree::{Purpose, Tree};
use model::{Move, Study};

use super::state::AnalysisState;
use crate::drafts::{Subject, Unsaved};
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
            let seen = draft.source.unwrap_or_else(|| source.clone());
            tree = Tree::from_items(draft.items);
            if source.is_analysis {
                study.tags = draft.tags;
            }
            // Saving must not overwrite a version that the draft has never seen.
            source.notes_revision = source.notes_revision.map(|_| seen.notes_revision.unwrap_or(0));
            if source.is_writable {
                source.revision = seen.revision;
            } else if seen.revision != source.revision {
                // The game has gone on since, and is the main line again.
                tree.fix_game(&game);
            }
        }
        if has_fixed_end(&study) && tree.main_line() == game {
            tree.fix_game(&game);
        }
        Opened { study, game, tree, is_draft }
    }
}

/// Whether the main line is a game, which a further move must not join, and not just a line of analysis.
pub fn has_fixed_end(study: &Study) -> bool {
    study.result != "*" || study.source.as_ref().is_some_and(|source| !source.is_analysis)
}

pub fn keep(state: AnalysisState, subject: StoredValue<Subject>) {
    let unsaved = Unsaved::current();
    on_change(
        move || state.tree.track(),
        move |(), ()| {
            if state.is_changed.get() {
                let result = state.study_text(Purpose::Notes).result;
                let items = state.tree.read().written(Purpose::Notes, Move::clone);
                unsaved.keep(
                    &subject.read_value(),
                    &Study { items, result: result.unwrap_or_else(|| "*".into()), ..state.study.get() },
                );
            }
        },
    );
}
