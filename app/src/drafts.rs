//! Unsaved work on the analysis board. It is kept in the tab's storage, so that neither a reload nor a
//! visit to another page loses it.

use model::Study;

use crate::{paths, tab_storage};

/// The parts of an address that say what is on the analysis board. Each subject has one draft.
#[derive(Clone, Default, PartialEq)]
pub struct Subject {
    pub id: Option<String>,
    pub variant: Option<String>,
    pub fen: Option<String>,
    /// Codes, with commas between them.
    pub moves: Option<String>,
    /// Tells apart boards that were opened on the same position.
    pub board: Option<String>,
}

impl Subject {
    /// Browsers hold drafts under these keys, so their form must not change.
    fn key(&self) -> String {
        let parts = [&self.id, &self.variant, &self.fen, &self.board];
        let moves = self.moves.as_ref().map(|moves| format!(" {moves}")).unwrap_or_default();
        format!("hoplite-draft {}{moves}", parts.map(|part| part.as_deref().unwrap_or_default()).join(" "))
    }
}

pub fn load(subject: &Subject) -> Option<Study> {
    tab_storage::load(&subject.key())
}

pub fn store(subject: &Subject, study: &Study) {
    tab_storage::store(&subject.key(), study);
}

pub fn discard(subject: &Subject) {
    tab_storage::remove(&subject.key());
}

/// Gives a study an address of its own, so that the back button finds any unsaved work on the last.
pub fn open_on_new_board(study: &Study) -> String {
    let (variant, fen, board) =
        (study.variant, study.start.frame.fen.clone(), js_sys::Date::now().to_string());
    let address = format!("{}&board={board}", paths::position(paths::ANALYSIS, variant, &fen));
    if !study.items.is_empty() || !study.tags.is_empty() {
        let variant = Some(variant.to_string());
        store(&Subject { id: None, variant, fen: Some(fen), moves: None, board: Some(board) }, study);
    }
    address
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stored_keys_are_fixed() {
        let game = Subject { id: Some("abc".into()), ..Subject::default() };
        assert_eq!(game.key(), "hoplite-draft abc   ");
        let [variant, fen, board] = ["chess", "8/8 w", "17"].map(|part| Some(part.into()));
        assert_eq!(
            Subject { id: None, variant, fen, moves: None, board }.key(),
            "hoplite-draft  chess 8/8 w 17"
        );
    }
}
