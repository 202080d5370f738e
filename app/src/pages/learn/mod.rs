//! "How to play": a course of lessons, one board at a time, on the same component and server as a game.

mod attempt;
mod guide;
mod view;

use leptos::prelude::*;
use leptos_router::hooks::use_location;
use model::{ApiError, Snapshot};

pub use guide::GuidePage;

use self::view::LessonView;
use crate::course::{CHAPTERS, Chapter};
use crate::flow::For;
use crate::resource::resource;
use crate::widgets::failed_page;
use crate::{api, paths};

/// A lesson's place in its chapter, its position, and the ids of the lessons that are finished.
type Opened = (usize, Snapshot, Vec<String>);

/// The lesson that is asked for, or else the chapter's first that is not finished.
async fn open(chapter: &Chapter, asked: Option<String>) -> Result<Opened, ApiError> {
    let finished = api::lessons().await?;
    let place = chapter.lessons().position(|lesson| Some(lesson.id) == asked.as_deref());
    let place = place.or_else(|| chapter.first_unfinished(&finished)).unwrap_or(0);
    let start =
        api::inspect(chapter.variant, chapter.lessons().nth(place).map(|lesson| lesson.fen.into()), None);
    Ok((place, start.await?, finished))
}

#[component]
pub fn CoursePage() -> impl IntoView {
    let location = use_location();
    // While the router leaves for another page, the address is briefly not ours.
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
        Ok((place, start, finished)) => {
            view! { <LessonView chapter=&CHAPTERS[chapter] place start finished /> }.into_any()
        }
        Err(error) => failed_page(error, move || opened.refetch()),
    };
    view! {
        <Transition>
            <For each=move || opened.get() key=|(chapter, found)| (*chapter, found.as_ref().ok().map(|opened| opened.0)) children=page />
        </Transition>
    }
}

#[component]
fn Tabs(current: &'static str) -> impl IntoView {
    let [rules, tactics, sacrifice, checkers] =
        CHAPTERS.each_ref().map(|chapter| (chapter.path, chapter.title));
    let tab = |(path, title): (&'static str, &'static str)| {
        view! { <a href=path aria-current=(path == current).then_some("page")>{title}</a> }
    };
    let tabs = [rules, tactics, sacrifice, (paths::LEARN_GUIDE, "Guide"), checkers].map(tab);
    view! { <nav class="tabs" aria-label="Chapters">{tabs}</nav> }
}
