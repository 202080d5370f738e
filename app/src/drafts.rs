//! Unsaved work on the analysis board. The browser keeps it, so that neither a reload, a closed tab nor a phone
//! that discards the page loses it.
//!
//! Each change stores a new draft and removes the one that it was made from. So two tabs that work on the same
//! board end up with a draft each, and neither overwrites the other's.

use leptos::prelude::*;
use model::AnnotatedGame;
use serde::{Deserialize, Serialize};

use crate::paths;
use crate::storage::Storage;

/// The key of the browser's list of drafts, and of the tab's list of the ids of its own.
const LIST_KEY: &str = "hoplite-drafts";
/// A further draft takes the place of the oldest.
const MAX_DRAFTS: usize = 30;

/// An entry in the list of drafts. The moves are stored apart, under the id.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    id: String,
    /// The board's [`BoardKey::name`].
    pub board: String,
    pub address: String,
    pub title: String,
}

#[derive(Clone, Copy)]
pub struct Drafts {
    /// Every draft in this browser, the latest last.
    all: RwSignal<Vec<Draft>>,
    /// The ids of the drafts that this tab has opened or made.
    own: RwSignal<Vec<String>>,
}

impl Drafts {
    /// Puts the drafts into context.
    pub fn provide() {
        let drafts = Drafts { all: RwSignal::default(), own: RwSignal::default() };
        Effect::new(move || untrack(|| drafts.move_from_tab_storage()));
        provide_context(drafts);
    }

    pub fn current() -> Drafts {
        expect_context()
    }

    /// The address of this tab's latest draft.
    pub fn latest_address(self) -> Option<String> {
        let own = self.own.read();
        self.all.read().iter().rfind(|draft| own.contains(&draft.id)).map(|draft| draft.address.clone())
    }

    /// Every draft but the one that this tab shows on a board, the latest first.
    pub fn apart_from(self, board_key: &BoardKey) -> Vec<Draft> {
        let (board, own) = (board_key.name(), self.own.read());
        let is_shown = |draft: &Draft| draft.board == board && own.contains(&draft.id);
        self.all.get().into_iter().rev().filter(|draft| !is_shown(draft)).collect()
    }

    /// Makes a draft the one that this tab opens on its board, which may have several.
    pub fn choose(self, chosen: &Draft) {
        self.change(|all, own| {
            own.retain(|id| !all.iter().any(|draft| draft.id == *id && draft.board == chosen.board));
            own.push(chosen.id.clone());
        });
    }

    /// Returns a board's draft: this tab's own, or else the latest.
    pub fn open(self, board_key: &BoardKey) -> Option<AnnotatedGame> {
        let board = board_key.name();
        let id = self.change(|all, own| {
            let draft = all
                .iter()
                .filter(|draft| draft.board == board)
                .max_by_key(|draft| own.contains(&draft.id))?;
            own.push(draft.id.clone());
            Some(draft.id.clone())
        })?;
        Storage::Browser.load(&id)
    }

    /// Stores a board's draft, and returns whether the browser had room for it.
    pub fn save(self, board_key: &BoardKey, address: String, annotated: &AnnotatedGame) -> bool {
        self.store(board_key.name(), address, annotated)
    }

    fn store(self, board: String, address: String, annotated: &AnnotatedGame) -> bool {
        let id = format!("hoplite-draft-{}", new_id());
        let is_stored = Storage::Browser.store(&id, annotated);
        if is_stored {
            self.change(|all, own| {
                all.retain(|draft| !(draft.board == board && own.contains(&draft.id)));
                own.push(id.clone());
                all.push(Draft { id, board, address, title: title(annotated) });
                all.drain(..all.len().saturating_sub(MAX_DRAFTS));
            });
        }
        is_stored
    }

    /// Removes this tab's draft of a board.
    pub fn discard(self, board_key: &BoardKey) {
        let board = board_key.name();
        self.change(|all, own| all.retain(|draft| !(draft.board == board && own.contains(&draft.id))));
    }

    pub fn remove(self, unwanted: &Draft) {
        self.change(|all, _| all.retain(|draft| draft != unwanted));
    }

    /// Changes the stored lists, which another tab may have changed too. A draft that leaves the list is deleted.
    fn change<T>(self, change: impl FnOnce(&mut Vec<Draft>, &mut Vec<String>) -> T) -> T {
        let before: Vec<Draft> = Storage::Browser.load(LIST_KEY).unwrap_or_default();
        let mut all = before.clone();
        let mut own: Vec<String> = Storage::Tab.load(LIST_KEY).unwrap_or_default();
        let result = change(&mut all, &mut own);
        for gone in before.iter().filter(|draft| !all.contains(draft)) {
            Storage::Browser.remove(&gone.id);
        }
        own.retain(|id| all.iter().any(|draft| draft.id == *id));
        Storage::Browser.store(LIST_KEY, &all);
        Storage::Tab.store(LIST_KEY, &own);
        self.all.set(all);
        self.own.set(own);
        result
    }

    /// Migrates the drafts that releases up to database format 8 kept in the tab's storage, under their boards'
    /// names.
    fn move_from_tab_storage(self) {
        self.change(|_, _| ());
        let addresses: Vec<(String, String)> = Storage::Tab.load("hoplite-unsaved").unwrap_or_default();
        for board in Storage::Tab.keys().into_iter().filter(|key| key.starts_with(BoardKey::PREFIX)) {
            let listed = addresses.iter().find(|(key, _)| *key == board).map(|(_, address)| address.clone());
            let Some(annotated) = Storage::Tab.load::<AnnotatedGame>(&board) else { continue };
            // A draft with no listed address is a text that was opened on a new board.
            let number = board.rsplit(' ').next().unwrap_or_default().into();
            let address = listed.unwrap_or_else(|| BoardKey::for_game(&annotated, number).address());
            if self.store(board.clone(), address, &annotated) {
                Storage::Tab.remove(&board);
            }
        }
    }

    /// Stores an annotated game as the draft of a new board, and returns that board's address, or `None` if the browser
    /// has no room for it. The previous board keeps its own address and draft.
    pub fn open_on_new_board(self, annotated: &AnnotatedGame) -> Option<String> {
        let board_key = BoardKey::for_game(annotated, new_id());
        let is_blank = annotated.items.is_empty() && annotated.tags.is_empty();
        (is_blank || self.save(&board_key, board_key.address(), annotated)).then(|| board_key.address())
    }
}

/// A number that no other board or draft has.
pub fn new_id() -> String {
    format!("{}{}", js_sys::Date::now() as u64, (js_sys::Math::random() * 1e4) as u32)
}

/// Names a draft by its analysis's name or its players, and by its first moves.
fn title(annotated: &AnnotatedGame) -> String {
    const PLIES: usize = 4;
    let tag = |name: &str| {
        annotated.tags.iter().find(|(tag, value)| tag == name && value.len() > 1).map(|(_, value)| value)
    };
    let name = match (tag("White"), tag("Black"), tag("Event")) {
        (Some(white), Some(black), _) => format!("{white} – {black}"),
        (_, _, Some(event)) => event.clone(),
        _ => annotated.variant.title().into(),
    };
    let main_line = model::tree::Tree::from_items(annotated.items.clone()).main_line();
    let moves = annotated.start.numbered_line(0, main_line.iter().take(PLIES).map(|mv| &mv.notation));
    if moves.is_empty() { name } else { format!("{name}: {moves}") }
}

/// The parts of an address that identify an analysis board.
#[derive(Clone, Default, PartialEq)]
pub struct BoardKey {
    pub id: Option<String>,
    /// The study that the address names. `id` is then one of its chapters.
    pub study: Option<String>,
    /// Whether a lesson is to be solved or read, if the address says.
    pub solve: Option<bool>,
    pub variant: Option<String>,
    pub fen: Option<String>,
    /// Move codes, separated by commas.
    pub moves: Option<String>,
    /// A number that distinguishes boards opened on the same position.
    pub board: Option<String>,
}

impl BoardKey {
    const PREFIX: &str = "hoplite-draft ";

    fn for_game(annotated: &AnnotatedGame, board: String) -> BoardKey {
        let fen = Some(annotated.start.frame.fen.clone());
        BoardKey {
            variant: Some(annotated.variant.to_string()),
            fen,
            board: Some(board),
            ..BoardKey::default()
        }
    }

    /// Whether the key names one board. Otherwise it names only a position, which many boards may start from.
    pub fn is_unique(&self) -> bool {
        self.id.is_some() || self.board.is_some()
    }

    /// The board's address. It ends in `?` or `&`, so that more parameters can be appended.
    pub fn address_so_far(&self) -> String {
        if let Some((study, chapter)) = self.study.as_deref().zip(self.id.as_deref()) {
            let solve = self.solve.map(|solve| format!("solve={solve}&")).unwrap_or_default();
            return format!("{}&{solve}", paths::chapter(study, &chapter.into()));
        }
        let path = self.id.as_deref().map_or(paths::ANALYSIS.into(), |id| paths::analysis(&id.into()));
        let parameters =
            [("variant", &self.variant), ("fen", &self.fen), ("moves", &self.moves), ("board", &self.board)];
        let given = parameters.into_iter().filter_map(|(name, value)| Some((name, value.as_ref()?)));
        given.fold(path + "?", |address, (name, value)| {
            format!("{address}{name}={}&", leptos_router::location::Url::escape(value).replace("%2C", ","))
        })
    }

    pub fn address(&self) -> String {
        self.address_so_far().trim_end_matches(['?', '&']).into()
    }

    /// Browsers hold drafts under these names, so their form must not change.
    pub fn name(&self) -> String {
        let parts = [&self.id, &self.variant, &self.fen, &self.board];
        let moves = self.moves.as_ref().map(|moves| format!(" {moves}")).unwrap_or_default();
        format!(
            "{}{}{moves}",
            BoardKey::PREFIX,
            parts.map(|part| part.as_deref().unwrap_or_default()).join(" ")
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stored_names_are_fixed() {
        let game = BoardKey { id: Some("abc".into()), ..BoardKey::default() };
        assert_eq!(game.name(), "hoplite-draft abc   ");
        let [variant, fen, board] = ["chess", "8/8 w", "17"].map(|part| Some(part.into()));
        assert_eq!(
            BoardKey { variant, fen, board, ..BoardKey::default() }.name(),
            "hoplite-draft  chess 8/8 w 17"
        );
    }
}
