//! Unsaved work on the analysis board. It is kept in the tab's storage, so that neither a reload nor a
//! visit to another page loses it.

use leptos::prelude::*;
use model::Study;

use crate::task::on_window;
use crate::{paths, tab_storage};

const UNSAVED_KEY: &str = "hoplite-unsaved";

/// The drafts in this tab that hold the user's own changes, the latest last. Each entry is a storage key and
/// the page's address.
#[derive(Clone, Copy)]
pub struct UnsavedDrafts(RwSignal<Vec<(String, String)>>);

impl UnsavedDrafts {
    /// Puts the list into context. The browser warns before closing a tab with drafts, since they would be
    /// lost.
    pub fn provide() {
        let unsaved = UnsavedDrafts(RwSignal::default());
        Effect::new(move || unsaved.0.set(tab_storage::load(UNSAVED_KEY).unwrap_or_default()));
        on_window(leptos::ev::beforeunload, move |event| {
            if !unsaved.0.read_untracked().is_empty() {
                event.prevent_default();
            }
        });
        provide_context(unsaved);
    }

    pub fn current() -> UnsavedDrafts {
        expect_context()
    }

    pub fn latest_address(self) -> Option<String> {
        self.0.read().last().map(|(_, address)| address.clone())
    }

    /// Stores the draft of the board that is on the screen.
    pub fn save(self, board_key: &BoardKey, study: &Study) {
        store(board_key, study);
        let location = window().location();
        self.update_list(
            board_key,
            Some([location.pathname(), location.search()].map(Result::unwrap_or_default).concat()),
        );
    }

    pub fn discard(self, board_key: &BoardKey) {
        tab_storage::remove(&board_key.storage_key());
        self.update_list(board_key, None);
    }

    /// Records the address of a draft in the list, or removes the draft from it if `address` is `None`.
    fn update_list(self, board_key: &BoardKey, address: Option<String>) {
        let mut list: Vec<(String, String)> = tab_storage::load(UNSAVED_KEY).unwrap_or_default();
        let key = board_key.storage_key();
        list.retain(|(listed, _)| *listed != key);
        list.extend(address.map(|address| (key, address)));
        tab_storage::store(UNSAVED_KEY, &list);
        self.0.set(list);
    }
}

/// The parts of an address that identify an analysis board. Each board has at most one draft.
#[derive(Clone, Default, PartialEq)]
pub struct BoardKey {
    pub id: Option<String>,
    pub variant: Option<String>,
    pub fen: Option<String>,
    /// Move codes, separated by commas.
    pub moves: Option<String>,
    /// A timestamp that distinguishes boards opened on the same position.
    pub board: Option<String>,
}

impl BoardKey {
    /// Browsers hold drafts under these keys, so their form must not change.
    fn storage_key(&self) -> String {
        let parts = [&self.id, &self.variant, &self.fen, &self.board];
        let moves = self.moves.as_ref().map(|moves| format!(" {moves}")).unwrap_or_default();
        format!("hoplite-draft {}{moves}", parts.map(|part| part.as_deref().unwrap_or_default()).join(" "))
    }
}

pub fn load(board_key: &BoardKey) -> Option<Study> {
    tab_storage::load(&board_key.storage_key())
}

fn store(board_key: &BoardKey, study: &Study) {
    tab_storage::store(&board_key.storage_key(), study);
}

/// Stores a study as the draft of a new board, and returns that board's address. The previous board keeps its
/// own address, so the back button returns to any unsaved work there.
pub fn open_on_new_board(study: &Study) -> String {
    let variant = study.variant;
    let fen = study.start.frame.fen.clone();
    let board = js_sys::Date::now().to_string();
    let address = format!("{}&board={board}", paths::position(paths::ANALYSIS, variant, &fen));
    if !study.items.is_empty() || !study.tags.is_empty() {
        let variant = Some(variant.to_string());
        store(&BoardKey { id: None, variant, fen: Some(fen), moves: None, board: Some(board) }, study);
    }
    address
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stored_keys_are_fixed() {
        let game = BoardKey { id: Some("abc".into()), ..BoardKey::default() };
        assert_eq!(game.storage_key(), "hoplite-draft abc   ");
        let [variant, fen, board] = ["chess", "8/8 w", "17"].map(|part| Some(part.into()));
        assert_eq!(
            BoardKey { id: None, variant, fen, moves: None, board }.storage_key(),
            "hoplite-draft  chess 8/8 w 17"
        );
    }
}
