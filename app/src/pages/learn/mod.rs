//! "Learn": a course of lessons. Each lesson uses the same board component and server functions as a
//! game.

mod endings;
mod guide;
mod state;
mod view;

use leptos::prelude::*;
use leptos_router::hooks::use_location;
use model::{ApiError, Snapshot};

pub use endings::EndingsPage;
pub use guide::GuidePage;

use self::view::LessonView;
use crate::api;
use crate::course::{CHAPTERS, Chapter};
use crate::flow::For;
use crate::resource::resource;
use crate::widgets::failed_page;

/// A lesson's index in its chapter, its start position, and the ids of the finished lessons.
type Opened = (usize, Snapshot, Vec<String>);

/// Loads the lesson that is asked for, or else the chapter's first unfinished lesson.
async fn open(chapter: &Chapter, asked: Option<String>) -> Result<Opened, ApiError> {
    let finished = api::lessons().await?;
    let index = chapter.lessons().position(|lesson| Some(lesson.id) == asked.as_deref());
    let index = index.or_else(|| chapter.first_unfinished(&finished)).unwrap_or(chapter.entry);
    let start =
        api::inspect(chapter.variant, chapter.lessons().nth(index).map(|lesson| lesson.fen.into()), None);
    Ok((index, start.await?, finished))
}

/// The pages under `/learn`, each of which shows one lesson of a chapter.
#[component]
pub fn CoursePage() -> impl IntoView {
    let location = use_location();
    // While the router moves to another page, the address briefly belongs to that page, so the last lesson is
    // kept.
    let asked = Memo::new(move |last: Option<&(usize, Option<String>)>| {
        let chapter = CHAPTERS
            .iter()
            .position(|chapter| chapter.path == location.pathname.read().trim_end_matches('/'));
        chapter
            .map(|chapter| (chapter, location.query.read().get("lesson")))
            .or(last.cloned())
            .unwrap_or_default()
    });
    let opened = resource(
        move || asked.get(),
        |(chapter, lesson)| async move { (chapter, open(&CHAPTERS[chapter], lesson).await) },
    );
    let page = move |(chapter, found): (usize, Result<Opened, ApiError>)| match found {
        Ok((index, start, finished)) => {
            view! { <LessonView chapter=&CHAPTERS[chapter] index start finished /> }.into_any()
        }
        Err(error) => failed_page(error, move || opened.refetch()),
    };
    view! {
        <Transition>
            <For each=move || opened.get() key=|(chapter, found)| (*chapter, found.as_ref().ok().map(|opened| opened.0)) children=page />
        </Transition>
    }
}

/// The links to the chapters.
#[component]
fn Tabs(current: &'static str) -> impl IntoView {
    let chapters = CHAPTERS.iter().map(|chapter| (chapter.path, chapter.title));
    let tabs = chapters.chain([(crate::paths::LEARN_ENDINGS, "Endings")]).map(
        |(path, title)| view! { <a href=path aria-current=(path == current).then_some("page")>{title}</a> },
    );
    view! { <nav class="tabs" aria-label="Chapters">{tabs.collect_view()}</nav> }
}
