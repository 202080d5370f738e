//! Unsaved work on the analysis board. It is kept in the tab's storage, so that neither a reload nor a
//! visit to another page loses it.

use leptos::prelude::*;
use model::Study;

use crate::task::on_window;
use crate::{paths, tab_storage};

const UNSAVED_KEY: &str = "hoplite-unsaved";

/// The drafts in this tab that have the user's own work in them, the latest last: each one's key and its address.
#[derive(Clone, Copy)]
pub struct Unsaved(RwSignal<Vec<(String, String)>>);

impl Unsaved {
    /// The tab's storage goes with the tab, so closing it is warned against.
    pub fn provide() {
        let unsaved = Unsaved(RwSignal::default());
        Effect::new(move || unsaved.0.set(tab_storage::load(UNSAVED_KEY).unwrap_or_default()));
        on_window(leptos::ev::beforeunload, move |event| {
            if !unsaved.0.read_untracked().is_empty() {
                event.prevent_default();
            }
        });
        provide_context(unsaved);
    }

    pub fn current() -> Unsaved {
        expect_context()
    }

    pub fn latest_address(self) -> Option<String> {
        self.0.read().last().map(|(_, address)| address.clone())
    }

    /// Stores the draft of the board that is on the screen.
    pub fn keep(self, subject: &Subject, study: &Study) {
        store(subject, study);
        let location = window().location();
        self.list(
            subject,
            Some([location.pathname(), location.search()].map(Result::unwrap_or_default).concat()),
        );
    }

    pub fn discard(self, subject: &Subject) {
        tab_storage::remove(&subject.key());
        self.list(subject, None);
    }

    fn list(self, subject: &Subject, address: Option<String>) {
        let mut list: Vec<(String, String)> = tab_storage::load(UNSAVED_KEY).unwrap_or_default();
        let key: _ = subject.key();
        list.retain(|(own, _)| *own != key);
        list.extend(address.map(|address| (key, address)));
        tab_storage::store(UNSAVED_KEY, &list);
        self.0.set(list);
    }
}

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

fn store(subject: &Subject, study: &Study) {
    tab_storage::store(&subject.key(), study);
}

/// Gives a study an address of its own, so that the back button finds any unsaved work on the last.
pub fn open_on_new_board(study: &Study) -> String {
    let variant = study.variant;
    let fen = study.start.frame.fen.clone();
    let board = js_sys::Date::now().to_string();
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
