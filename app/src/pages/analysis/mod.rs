//! The analysis board: `/analysis`, with an optional `variant`, `fen` and `moves`, and `/analysis/ID`.

mod bookmark;
mod chart;
mod comment;
mod draft;
mod drill;
mod engine;
mod explorer;
mod files;
mod moves;
mod opened;
mod players;
mod review;
mod review_tab;
mod score_sheet;
mod state;
mod summary;
mod view;
mod walkthrough;
mod why;

use leptos::prelude::*;
use leptos_meta::Title;
use leptos_router::hooks::use_location;
use leptos_router::params::ParamsMap;
use model::{ApiError, ErrorKind, GameId, Study};

use self::bookmark::Bookmark;
use self::opened::OpenedStudy;
use self::view::AnalysisView;
use crate::drafts::{self, BoardKey, UnsavedDrafts};
use crate::flow::For;
use crate::resource::resource;
use crate::task::on_change;
use crate::widgets::failed_page;
use crate::{api, paths};

/// What the address asks for.
#[derive(Clone, Default, PartialEq)]
struct PageRequest {
    board_key: BoardKey,
    bookmark: Bookmark,
    wants_review: bool,
    wants_explorer: bool,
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

    /// The number of the game's moves to show at first. A line given in the address opens at its end.
    fn first_ply(&self) -> usize {
        self.bookmark.branch().unwrap_or(if self.board_key.moves.is_some() { usize::MAX } else { 0 })
    }

    async fn open(self) -> Result<Study, ApiError> {
        let BoardKey { id, variant, fen, moves, .. } = self.board_key;
        let moves = moves
            .map(|moves| moves.split([',', ' ']).filter(|mv| !mv.is_empty()).map(String::from).collect());
        api::study(id.map(GameId::from), None, Some(paths::variant_named(variant)?), fen, moves).await
    }
}

/// The analysis page. It loads whatever the address names, and loads again when that changes.
#[component]
pub fn AnalysisPage() -> impl IntoView {
    let location = use_location();
    // While the router moves to another page, the address briefly belongs to that page, so the last request
    // is kept.
    let request = Memo::new(move |last: Option<&PageRequest>| {
        PageRequest::read(&location.pathname.read(), &location.query.read())
            .or(last.cloned())
            .unwrap_or_default()
    });
    // The key of the board on the screen. Saving a new analysis changes it before the address changes.
    let board_key = StoredValue::new(request.read_untracked().board_key.clone());
    let load_count = RwSignal::new(0);
    let reopen = Callback::new(move |()| *load_count.write() += 1);
    on_change(
        move || request.read().board_key.clone(),
        move |now, _| {
            if *now != board_key.get_value() {
                board_key.set_value(now.clone());
                reopen.run(());
            }
        },
    );
    let opened = resource(
        move || load_count.get(),
        move |count| async move { (count, request.get_untracked().open().await) },
    );
    let unsaved = UnsavedDrafts::current();
    let page = move |(_, study): (u32, Result<Study, ApiError>)| match study {
        Ok(study) => {
            view! { <WithDraft study request=request.get_untracked() board_key reopen /> }.into_any()
        }
        Err(error) => {
            // The draft of a deleted game is discarded, or the header's link would keep leading here.
            let is_gone = error.kind == ErrorKind::NotFound;
            Effect::new(move || {
                if is_gone {
                    unsaved.discard(&board_key.read_value());
                }
            });
            failed_page(error, move || reopen.run(()))
        }
    };
    view! {
        <Title text="Analysis board: Hoplite" />
        <Transition>
            <For each=move || opened.get() key=|(count, _)| *count children=page />
        </Transition>
    }
}

/// Shows the study that the server sent. After hydration it shows the tab's draft instead, if there is one.
#[component]
fn WithDraft(
    study: Study,
    request: PageRequest,
    board_key: StoredValue<BoardKey>,
    reopen: Callback<()>,
) -> impl IntoView {
    let restored = RwSignal::new(None);
    Effect::new(move || {
        if let Some(draft) = drafts::load(&board_key.read_value()) {
            restored.set(Some(draft));
        }
    });
    let board = move |_| {
        let opened = OpenedStudy::new(study.clone(), restored.get_untracked());
        view! { <AnalysisView opened request=request.clone() board_key reopen /> }
    };
    view! { <For each=move || [restored.read().is_some()] key=|is_draft| *is_draft children=board /> }
}
