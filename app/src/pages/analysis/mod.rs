//! The analysis board: `/analysis`, with an optional `variant`, `fen` and `moves`, and `/analysis/ID`.

mod bookmark;
mod chart;
mod comment;
mod drill;
mod engine;
mod explorer;
mod files;
mod moves;
mod opened;
mod players;
mod request;
mod review;
mod review_tab;
mod score_sheet;
mod state;
mod summary;
mod view;
mod walkthrough;
mod whereabouts;
mod why;

use leptos::prelude::*;
use leptos_meta::Title;
use model::{ApiError, ErrorKind, Study};

use self::opened::OpenedStudy;
use self::request::Page;
use self::view::AnalysisView;
use crate::drafts::Drafts;
use crate::flow::For;
use crate::resource::resource;
use crate::widgets::failed_page;

/// The analysis page. It loads whatever the address names, and loads again when that changes.
#[component]
pub fn AnalysisPage() -> impl IntoView {
    let page = Page::follow_address();
    let opened = resource(
        move || page.load_count.get(),
        move |count| async move { (count, page.request.get_untracked().open().await) },
    );
    let drafts = Drafts::current();
    let board = move |(count, study): (u32, Result<Study, ApiError>)| match study {
        // Another board was asked for while this one loaded.
        _ if count != page.load_count.get_untracked() => ().into_any(),
        Ok(study) => view! { <WithDraft study page /> }.into_any(),
        Err(error) => {
            // The draft of a deleted game is discarded, or the header's link would keep leading here.
            let is_gone = error.kind == ErrorKind::NotFound;
            Effect::new(move || {
                if is_gone {
                    drafts.discard(&page.shown.read_value());
                }
            });
            failed_page(error, move || page.reload())
        }
    };
    view! {
        <Title text="Analysis board: Hoplite" />
        <Transition>
            <For each=move || opened.get() key=|(count, _)| *count children=board />
        </Transition>
    }
}

/// Shows the study that the server sent. After hydration it shows the board's draft instead, if there is one.
#[component]
fn WithDraft(study: Study, page: Page) -> impl IntoView {
    let restored = RwSignal::new(None);
    let drafts = Drafts::current();
    Effect::new(move || {
        if let Some(draft) = drafts.open(&page.shown.get_value()) {
            restored.set(Some(draft));
        }
    });
    let board = move |_| {
        let opened = OpenedStudy::new(study.clone(), restored.get_untracked());
        view! { <AnalysisView opened page /> }
    };
    view! { <For each=move || [restored.read().is_some()] key=|is_draft| *is_draft children=board /> }
}
