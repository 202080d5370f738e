//! The analysis board: `/analysis`, with an optional `fen` and `variant`, and `/analysis/ID`.

mod chart;
mod desk;
mod draft;
mod drill;
mod engine;
mod files;
mod moves;
mod place;
mod review;
mod storage;
mod summary;
mod tree;
mod why;
mod workbench;

use ::engine::Color;
use leptos::prelude::*;
use leptos_meta::Title;
use leptos_router::hooks::use_location;

use leptos_router::params::ParamsMap;

use model::{ApiError, Study};

use crate::address::variant_named;
use crate::api;
use crate::flow::For;
use crate::resource::resource;
use crate::site::failed_page;
use crate::task::on_change;
pub use draft::open_on_new_board;
use workbench::Workbench;

pub const PATH: &str = "/analysis";

/// What the address asks for.
#[derive(Clone, Default, PartialEq)]
struct Visit {
    id: Option<String>,
    variant: Option<String>,
    fen: Option<String>,
    /// Tells apart boards that were opened on the same position.
    board: Option<String>,
    ply: usize,
    side: Option<Color>,
    wants_review: bool,
}

impl Visit {
    fn read(path: &str, query: &ParamsMap) -> Option<Visit> {
        Some(Visit {
            id: Some(path.strip_prefix(PATH)?.trim_matches('/').to_owned()).filter(|id| !id.is_empty()),
            variant: query.get("variant"),
            fen: query.get("fen"),
            board: query.get("board"),
            ply: query.get("ply").and_then(|ply| ply.parse().ok()).unwrap_or(0),
            side: query.get("side").and_then(|side| side.parse().ok()),
            wants_review: query.get("review").is_some(),
        })
    }

    /// Visits with the same subject share a draft.
    fn subject(&self) -> String {
        [&self.id, &self.variant, &self.fen, &self.board]
            .map(|part| part.as_deref().unwrap_or_default())
            .join(" ")
    }

    async fn open(self) -> Result<Study, ApiError> {
        api::study(self.id, None, Some(variant_named(self.variant)?), self.fen).await
    }
}

#[component]
pub fn AnalysisPage() -> impl IntoView {
    let location = use_location();
    // While the router leaves for another page, the address is briefly not ours.
    let visit = Memo::new(move |last: Option<&Visit>| {
        Visit::read(&location.pathname.read(), &location.query.read()).or(last.cloned()).unwrap_or_default()
    });
    // The subject on the desk. It runs ahead of the address when saving gives the work an id.
    let subject = StoredValue::new(visit.read_untracked().subject());
    let openings = RwSignal::new(0);
    let reopen = Callback::new(move |()| *openings.write() += 1);
    on_change(
        move || visit.read().subject(),
        move |now, _| {
            if *now != subject.get_value() {
                subject.set_value(now.clone());
                reopen.run(());
            }
        },
    );
    let opened = resource(
        move || openings.get(),
        move |count| async move { (count, visit.get_untracked().open().await) },
    );
    let page = move |(_, study): (u32, Result<Study, ApiError>)| match study {
        Ok(study) => view! { <Restorer study visit=visit.get_untracked() subject reopen /> }.into_any(),
        Err(error) => failed_page(error, move || reopen.run(())),
    };
    view! {
        <Title text="Analysis board: Hoplite" />
        <Transition>
            <For each=move || opened.get() key=|(count, _)| *count children=page />
        </Transition>
    }
}

/// Shows what the server sent, and then any draft, which only the browser knows of.
#[component]
fn Restorer(study: Study, visit: Visit, subject: StoredValue<String>, reopen: Callback<()>) -> impl IntoView {
    let restored = RwSignal::new(None);
    Effect::new(move || _ = draft::load(&subject.read_value()).map(|draft| restored.set(Some(draft))));
    let workbench = move |_| {
        let opened = draft::Opened::new(study.clone(), restored.get_untracked());
        view! { <Workbench opened visit=visit.clone() subject reopen /> }
    };
    view! { <For each=move || [restored.read().is_some()] key=|is_draft| *is_draft children=workbench /> }
}
