//! Combines the annotated game that the server sent with any draft of it in this tab.

use model::tree::Tree;
use model::{AnnotatedGame, Move};

/// Everything that a new analysis board starts with.
pub struct OpenedGame {
    pub annotated: AnnotatedGame,
    /// The main line of the annotated game, without any changes from a draft of a stored game.
    pub game: Vec<Move>,
    pub tree: Tree,
    pub is_draft: bool,
}

impl OpenedGame {
    /// Combines the two. The moves come from the draft, and the facts about a stored game from the server.
    pub fn new(sent: AnnotatedGame, draft: Option<AnnotatedGame>) -> OpenedGame {
        let is_draft = draft.is_some();
        let (mut annotated, draft) = match draft {
            Some(draft) if sent.source.is_none() => (draft, None),
            draft => (sent, draft),
        };
        let mut tree = Tree::from_items(std::mem::take(&mut annotated.items));
        let game = tree.main_line();
        if let (Some(draft), Some(source)) = (draft, &mut annotated.source) {
            let seen = draft.source.unwrap_or_else(|| source.clone());
            tree = Tree::from_items(draft.items);
            if source.is_analysis {
                annotated.tags = draft.tags;
            }
            // Saving must not overwrite a version that the draft has never seen.
            source.notes_revision = source.notes_revision.map(|_| seen.notes_revision.unwrap_or(0));
            if source.is_writable {
                source.revision = seen.revision;
            } else if seen.revision != source.revision {
                // The game has had more moves since the draft was made, and they become the main line.
                tree.fix_game(&game);
            }
        }
        if has_fixed_end(&annotated) && tree.main_line() == game {
            tree.fix_game(&game);
        }
        OpenedGame { annotated, game, tree, is_draft }
    }
}

/// Whether the main line is a real game. A move played at its end then starts a variation, where it would
/// extend a line of analysis.
pub fn has_fixed_end(annotated: &AnnotatedGame) -> bool {
    annotated.result != "*" || annotated.source.as_ref().is_some_and(|source| !source.is_analysis)
}
