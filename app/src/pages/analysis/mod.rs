//! The analysis board: `/analysis`, with an optional `variant`, `fen` and `moves`, and `/analysis/ID`. It also shows a study
//! at `/study/ID`, with an optional `chapter`.

mod annotation_tools;
mod bookmark;
mod chart;
mod comment;
mod departure;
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
mod study;
mod summary;
mod view;
mod walkthrough;
mod whereabouts;
mod why;

use leptos::prelude::*;
use leptos_meta::Title;
use model::{AnnotatedGame, ApiError, ErrorKind, Study};

use self::opened::OpenedGame;
use self::request::{Loaded, Page};
use self::study::LessonView;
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
    let board = move |(count, loaded): (u32, Result<Loaded, ApiError>)| match loaded {
        // Another board was asked for while this one loaded.
        _ if count != page.load_count.get_untracked() => ().into_any(),
        Ok(Loaded::Lesson(study, chapter, first)) => {
            view! { <LessonView study chapter first=*first /> }.into_any()
        }
        Ok(Loaded::Board(annotated, study)) => {
            if let Some(source) = annotated.source.as_ref().filter(|_| study.is_some()) {
                // A study's address need not name a chapter.
                page.shown.write_value().id = Some(source.id.to_string());
            }
            view! { <WithDraft annotated=*annotated study page /> }.into_any()
        }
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

/// Shows the annotated game that the server sent. After hydration it shows the board's draft instead, if there is one.
#[component]
fn WithDraft(annotated: AnnotatedGame, study: Option<Study>, page: Page) -> impl IntoView {
    let restored = RwSignal::new(None);
    let drafts = Drafts::current();
    let annotated = StoredValue::new(annotated);
    Effect::new(move || {
        let key = page.shown.get_value();
        let is_stored = |draft: &AnnotatedGame| {
            annotated.with_value(|sent| {
                sent.source.is_some() && (&sent.items, &sent.tags) == (&draft.items, &draft.tags)
            })
        };
        match drafts.open(&key) {
            // The page was left while its last save was on the way.
            Some(draft) if is_stored(&draft) => drafts.discard(&key),
            Some(draft) => restored.set(Some(draft)),
            None => {}
        }
    });
    let board = move |_| {
        let opened = OpenedGame::new(annotated.get_value(), restored.get_untracked());
        view! { <AnalysisView opened study=study.clone() page /> }
    };
    view! { <For each=move || [restored.read().is_some()] key=|is_draft| *is_draft children=board /> }
}
