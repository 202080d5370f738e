//! "How to play": chapters of small live boards, on the same component and server as a game.

mod card;
mod checkers;
mod guide;
mod lesson;
mod rules;
mod tactics;

use leptos::prelude::*;
use leptos_meta::Title;
use model::Variant;

pub use guide::GuidePage;
pub use lesson::{Chapter, Lesson};

use crate::flow::live;
use crate::resource::resource;
use crate::task::retry_if_unreachable;
use crate::{api, paths};
use card::LessonCard;

pub static CHAPTERS: [Chapter; 3] = [rules::CHAPTER, tactics::CHAPTER, checkers::CHAPTER];

#[component]
pub fn ChapterPage(chapter: &'static Chapter) -> impl IntoView {
    let section = move |&(title, lessons): &'static (&str, &[Lesson])| {
        view! {
            <section>
                <h2>{title}</h2>
                <div class="lessons">{lessons.iter().map(|lesson| view! { <Loader lesson variant=chapter.variant /> }).collect_view()}</div>
            </section>
        }
    };
    view! {
        <Title text=format!("{}: how to play Hoplite", chapter.title) />
        <main class="chapter">
            <h1>"How to play"</h1>
            <Tabs current=chapter.path />
            <p class="introduction">{chapter.introduction}</p>
            {chapter.sections.iter().map(section).collect_view()}
            <a class="button primary onward" href=chapter.next.0>{chapter.next.1}</a>
        </main>
    }
}

#[component]
fn Tabs(current: &'static str) -> impl IntoView {
    let [rules, tactics, checkers] = CHAPTERS.each_ref().map(|chapter| (chapter.path, chapter.title));
    let tab = |(path, title): (&'static str, &'static str)| {
        view! { <a href=path aria-current=(path == current).then_some("page")>{title}</a> }
    };
    let tabs = [rules, tactics, (paths::LEARN_GUIDE, "Playing well"), checkers].map(tab);
    view! { <nav class="tabs" aria-label="Chapters">{tabs}</nav> }
}

#[component]
fn Loader(lesson: &'static Lesson, variant: Variant) -> impl IntoView {
    let start = resource(|| (), move |()| api::inspect(variant, Some(lesson.fen.into()), None));
    let card = move || {
        start.get().map(|loaded| match loaded {
            Ok(start) => view! { <LessonCard lesson start /> }.into_any(),
            Err(error) => {
                retry_if_unreachable(&error, move || start.refetch());
                view! { <p class="notice">{error.message}</p> }.into_any()
            }
        })
    };
    view! {
        <article class="lesson card">
            <h3>{lesson.title}</h3>
            <p>{lesson.text}</p>
            <Suspense fallback=|| view! { <div class="task" /><div class="board" /> }>{live(card)}</Suspense>
        </article>
    }
}
