//! Where one analysis board lives: its address, and its draft. Both follow the board as it changes.

use leptos::prelude::*;
use model::tree::Purpose;
use model::{AnnotatedGame, GameId, Move};

use super::bookmark::Bookmark;
use super::request::Page;
use super::state::AnalysisState;
use crate::address::Address;
use crate::drafts::{self, BoardKey, Draft, Drafts};
use crate::storage::Storage;
use crate::task::{on_change, on_window};

const NO_ROOM: &str = "This browser has no room to keep your unsaved work. Save it before you leave.";

/// A chapter with more moves than this gets a draft only if it cannot be saved, or as the page is hidden, since
/// writing one at every change would be slow.
const MAX_AUTOSAVED_DRAFT: usize = 1_000;

/// One board's key, and its hold on the page's address.
#[derive(Clone, Copy)]
pub struct Whereabouts {
    state: AnalysisState,
    page: Page,
    /// The page's `load_count` when this board was loaded.
    load: u32,
    /// The board's own key. The page's key moves on as soon as another board is asked for.
    key: StoredValue<BoardKey>,
    /// The parameters that choose the board's first tab.
    tab: &'static str,
    address: Address,
    drafts: Drafts,
}

impl Whereabouts {
    /// Goes to the bookmark that the address asks for, or else to where this board was last left. From then on it
    /// keeps the address and the draft up to date.
    pub fn new(state: AnalysisState, page: Page) -> Whereabouts {
        let request = page.request.get_untracked();
        let whereabouts = Whereabouts {
            state,
            page,
            load: page.load_count.get_untracked(),
            key: StoredValue::new(page.shown.get_value()),
            tab: request.tab_parameter(),
            address: Address::of_this_page(),
            drafts: Drafts::current(),
        };
        Effect::new(move || {
            let asked = Some(request.bookmark.clone()).filter(|asked| asked.ply.is_some());
            if let Some(bookmark) = asked.or_else(|| Storage::Tab.load(&whereabouts.place_key()?)) {
                untrack(|| bookmark.go_to(state));
            }
        });
        // A link may lead to another move of the same board.
        let asked = Memo::new(move |_| page.request.read().bookmark.clone());
        on_change(
            move || asked.get(),
            move |asked, _| {
                let is_for_this_board =
                    whereabouts.is_shown() && page.request.read().board_key == whereabouts.key();
                if is_for_this_board && asked.ply.is_some() && *asked != Bookmark::of(state) {
                    asked.clone().go_to(state);
                }
            },
        );
        on_change(move || state.tree.track(), move |(), ()| whereabouts.keep_draft());
        on_window(leptos::ev::visibilitychange, move |_| {
            if whereabouts.is_too_large_for_drafts() {
                whereabouts.keep_draft();
            }
        });
        let place = Memo::new(move |_| (state.cursor.get(), state.bottom.get()));
        on_change(move || place.get(), move |_, _| whereabouts.keep_place());
        whereabouts
    }

    pub fn key(self) -> BoardKey {
        self.key.get_value()
    }

    /// Whether the page's address is still this board's. The board stays on the screen while the next one loads.
    fn is_shown(self) -> bool {
        self.page.load_count.get_untracked() == self.load && self.page.is_open.get_untracked()
    }

    fn full_address(self) -> String {
        format!("{}{}{}", self.key().address_so_far(), self.tab, Bookmark::of(self.state).query())
    }

    /// The key under which the tab remembers where this board was left. A board that has yet to get a key of its
    /// own remembers nothing, or the next new board would go there too.
    fn place_key(self) -> Option<String> {
        Some(self.key()).filter(BoardKey::is_unique).map(|key| format!("hoplite-place {}", key.address()))
    }

    fn keep_place(self) {
        if let Some(key) = self.place_key() {
            Storage::Tab.store(&key, &Bookmark::of(self.state));
        }
        if self.is_shown() {
            self.address.replace_soon(self.full_address());
        }
    }

    fn is_too_large_for_drafts(self) -> bool {
        self.state.saves_itself() && self.state.tree.read().size() > MAX_AUTOSAVED_DRAFT
    }

    /// Stores the board as a draft, if the user has changed it.
    pub fn keep_draft(self) {
        let state = self.state;
        let is_saving_well = state.is_online.get() && state.save_failure.read().is_none();
        let is_left_to_autosave = self.is_too_large_for_drafts() && is_saving_well && !document().hidden();
        if !state.is_changed.get() || is_left_to_autosave {
            return;
        }
        if !self.key().is_unique() {
            // A draft that was stored under the old key would open on every new board.
            self.drafts.discard(&self.key());
            self.move_to(BoardKey { board: Some(drafts::new_id()), ..self.key() });
        }
        let result = state.game_text(Purpose::Notes).result.unwrap_or_else(|| "*".into());
        let items = state.tree.read().written(Purpose::Notes, Move::clone);
        if !self.drafts.save(
            &self.key(),
            self.full_address(),
            &AnnotatedGame { items, result, remarks: Vec::new(), ..state.annotated.get() },
        ) {
            state.notice.set(Some(NO_ROOM.into()));
        }
    }

    /// Gives the board another key, without loading it again.
    fn move_to(self, key: BoardKey) {
        self.key.set_value(key.clone());
        if self.is_shown() {
            self.page.shown.set_value(key);
            self.address.replace(self.full_address());
        }
    }

    /// Makes this the board of the game that it has just been saved as.
    pub fn move_to_saved(self, id: &GameId) {
        self.drafts.discard(&self.key());
        let id = Some(id.to_string());
        if id != self.key().id {
            // A copy of a chapter may be in another study, and must stay on the page that shows studies.
            let study = self.key().study.and(self.state.study_id());
            self.move_to(BoardKey { id, study, ..BoardKey::default() });
        }
    }

    /// Prepares for a link to a draft to be followed. The link alone would not load another draft of this board.
    pub fn open_draft(self, draft: &Draft) {
        self.drafts.choose(draft);
        if draft.board == self.key().name() {
            self.page.reload();
        }
    }

    /// Drops the unsaved changes, and loads the board again as it was without them.
    pub fn discard_changes(self) {
        self.drafts.discard(&self.key());
        if let Some(key) = self.place_key() {
            Storage::Tab.remove(&key);
        }
        let key = BoardKey { board: None, ..self.key() };
        self.page.shown.set_value(key.clone());
        self.address.replace(key.address());
        self.page.reload();
    }
}
