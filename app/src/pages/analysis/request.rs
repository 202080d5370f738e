//! What the analysis page's address asks for, and the page's state as it loads one board after another.

use futures::future::OptionFuture;
use leptos::prelude::*;
use leptos_router::hooks::use_location;
use leptos_router::params::ParamsMap;
use model::{AnnotatedGame, ApiError, GameId, Practice, Study, Subject};
use serde::{Deserialize, Serialize};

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

/// What the server has sent for an address.
#[derive(Clone, Serialize, Deserialize)]
pub enum Loaded {
    /// A game, with the study that it is a chapter of.
    Board(Box<AnnotatedGame>, Option<Study>),
    /// A study, one of its lessons, and that lesson's start.
    Lesson(Study, GameId, Box<Practice>),
}

/// The ids of the study and of the game that a path names, or `None` if the path is another page's.
fn ids_in(path: &str) -> Option<(Option<String>, Option<String>)> {
    let id = |rest: &str| Some(rest.trim_matches('/').to_owned()).filter(|id| !id.is_empty());
    match path.strip_prefix(paths::STUDY) {
        Some(rest) => Some((Some(id(rest).filter(|id| !id.contains('/'))?), None)),
        None => Some((None, id(path.strip_prefix(paths::ANALYSIS)?))),
    }
}

impl PageRequest {
    fn read(path: &str, query: &ParamsMap) -> Option<PageRequest> {
        let (study, id) = ids_in(path)?;
        Some(PageRequest {
            board_key: BoardKey {
                id: id.or_else(|| study.as_ref().and(query.get("chapter"))),
                solve: study.as_ref().and(query.get_str("solve").and_then(|solve| solve.parse().ok())),
                study,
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

    pub async fn open(self) -> Result<Loaded, ApiError> {
        let BoardKey { id, study, solve, variant, fen, moves, .. } = self.board_key;
        let mut id = id.map(GameId::from);
        let mut annotated = None;
        let study_id = if study.is_some() {
            study
        } else {
            let codes = |moves: String| {
                moves.split([',', ' ']).filter(|mv| !mv.is_empty()).map(String::from).collect()
            };
            let game = api::open_analysis(
                id.clone(),
                None,
                Some(paths::variant_named(variant)?),
                fen,
                moves.map(codes),
            );
            annotated.insert(game.await?).source.as_ref().and_then(|source| source.study.clone())
        };
        let study = OptionFuture::from(study_id.map(api::get_study)).await.transpose()?;
        if let Some(study) = &study {
            // A link to a deleted chapter leads to the first.
            let chapter = id.as_ref().and_then(|id| study.chapter(id)).unwrap_or(&study.chapters[0]);
            let is_shown_in_class = study
                .presentation
                .as_ref()
                .is_some_and(|shown| shown.chapter == chapter.id && !shown.moves.is_empty());
            let may_read = study.is_author || chapter.is_solved || is_shown_in_class;
            if chapter.is_lesson && (!may_read || solve.unwrap_or(!study.is_author)) {
                let first = api::begin_practice(Subject::Lesson(chapter.id.clone())).await?;
                // A lesson that has no move to find is simply read.
                if !first.stage.is_final() {
                    return Ok(Loaded::Lesson(study.clone(), chapter.id.clone(), Box::new(first)));
                }
            }
            id = Some(chapter.id.clone());
        }
        let annotated = match annotated {
            Some(annotated) => annotated,
            None => api::open_analysis(id, None, None, None, None).await?,
        };
        Ok(Loaded::Board(Box::new(annotated), study))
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
        // The router makes one page for the studies' addresses, and another for the analysis board's.
        let is_for_studies = request.read_untracked().board_key.study.is_some();
        let page = Page {
            request,
            is_open: Memo::new(move |_| {
                let is_study = |path: &str| ids_in(path).map(|(study, _)| study.is_some());
                is_study(&location.pathname.read()) == Some(is_for_studies)
            }),
            shown: StoredValue::new(request.read_untracked().board_key.clone()),
            load_count: RwSignal::new(0),
        };
        let asked = Memo::new(move |_| request.read().board_key.clone());
        on_change(
            move || asked.get(),
            move |asked, _| {
                if *asked != page.shown.get_value() && page.is_open.get() {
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
