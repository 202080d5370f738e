//! What the analysis page's address asks for, and the page's state as it loads one board after another.

use leptos::prelude::*;
use leptos_router::hooks::use_location;
use leptos_router::params::ParamsMap;
use model::{ApiError, GameId, Study};

use super::bookmark::Bookmark;
use crate::drafts::BoardKey;
use crate::task::on_change;
use crate::{api, paths};

#[derive(Clone, Default, PartialEq)]
pub struct PageRequest {
    pub board_key: BoardKey,
    pub bookmark: Bookmark,
    pub wants_review: bool,
    pub wants_explorer: bool,
}

impl PageRequest {
    fn read(path: &str, query: &ParamsMap) -> Option<PageRequest> {
        let id = path.strip_prefix(paths::ANALYSIS)?.trim_matches('/');
        Some(PageRequest {
            board_key: BoardKey {
                id: Some(id.to_owned()).filter(|id| !id.is_empty()),
                variant: query.get("variant"),
                fen: query.get("fen"),
                moves: query.get("moves"),
                board: query.get("board"),
            },
            bookmark: Bookmark::read(query),
            wants_review: query.get("review").is_some(),
            wants_explorer: query.get("explore").is_some(),
        })
    }

    /// The part of an address that asks for the same first tab.
    pub fn tab_parameter(&self) -> &'static str {
        match (self.wants_review, self.wants_explorer) {
            (true, _) => "review=1&",
            (_, true) => "explore&",
            _ => "",
        }
    }

    /// The number of the game's moves to show at first. A line given in the address opens at its end.
    pub fn first_ply(&self) -> usize {
        self.bookmark.branch().unwrap_or(if self.board_key.moves.is_some() { usize::MAX } else { 0 })
    }

    pub async fn open(self) -> Result<Study, ApiError> {
        let BoardKey { id, variant, fen, moves, .. } = self.board_key;
        let moves = moves
            .map(|moves| moves.split([',', ' ']).filter(|mv| !mv.is_empty()).map(String::from).collect());
        api::study(id.map(GameId::from), None, Some(paths::variant_named(variant)?), fen, moves).await
    }
}

#[derive(Clone, Copy)]
pub struct Page {
    pub request: Memo<PageRequest>,
    /// Whether the address is this page's. It is another page's while the router is on its way there.
    pub is_open: Memo<bool>,
    /// The key of the board that is shown or is being loaded. A board that changes its own key sets this first,
    /// and so is not loaded again.
    pub shown: StoredValue<BoardKey>,
    /// Rises whenever a board has to be loaded.
    pub load_count: RwSignal<u32>,
}

impl Page {
    pub fn follow_address() -> Page {
        let location = use_location();
        let request = Memo::new(move |last: Option<&PageRequest>| {
            PageRequest::read(&location.pathname.read(), &location.query.read())
                .or(last.cloned())
                .unwrap_or_default()
        });
        let page = Page {
            request,
            is_open: Memo::new(move |_| location.pathname.read().starts_with(paths::ANALYSIS)),
            shown: StoredValue::new(request.read_untracked().board_key.clone()),
            load_count: RwSignal::new(0),
        };
        let asked = Memo::new(move |_| request.read().board_key.clone());
        on_change(
            move || asked.get(),
            move |asked, _| {
                if *asked != page.shown.get_value() {
                    page.shown.set_value(asked.clone());
                    page.reload();
                }
            },
        );
        page
    }

    pub fn reload(self) {
        *self.load_count.write() += 1;
    }
}
