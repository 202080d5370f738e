//! The user's studies: `/studies`.

use leptos::prelude::*;
use leptos_meta::Title;
use model::{ApiError, StudySummary, Variant, counted};

use crate::arena::NewChapterDialog;
use crate::flow::live;
use crate::resource::resource;
use crate::task::retry_if_unreachable;
use crate::widgets::{DialogHandle, LibraryTabs, Requests, is_hydrated};
use crate::{api, paths};

#[component]
pub fn StudiesPage() -> impl IntoView {
    let dialog = DialogHandle::default();
    let requests = Requests::default();
    let studies = resource(|| (), |()| api::list_studies());
    let row = move |StudySummary { id, name, chapters, practice, is_author }| {
        let is_waiting = practice.is_some_and(|counts| counts.is_waiting());
        let facts = [
            Some(counted(chapters, "chapter")),
            (!is_author).then(|| "Shared with you".into()),
            practice.map(|counts| counts.to_string()),
        ];
        let stopped = id.clone();
        let stop = move |_| {
            let request = api::stop_practising(stopped.clone());
            requests.send(async move { request.await.map(|()| studies.refetch()) });
        };
        view! {
            <li>
                <a class="name" href=paths::study(&id)><bdi>{name}</bdi><small>{Vec::from_iter(facts.into_iter().flatten()).join(" · ")}</small></a>
                {practice.map(|_| view! { <button type="button" class="button" on:click=stop>"Stop"</button> })}
                <a class="button" class:primary=is_waiting href=paths::repertoire(&id)>"Practise"</a>
            </li>
        }
    };
    let list = move |found: Result<Vec<StudySummary>, ApiError>| {
        match found {
        Ok(studies) if studies.is_empty() => view! {
            <div class="card empty-state">
                <h2>"No studies yet"</h2>
                <p>"A study keeps your lines and notes in chapters. Practise it as a repertoire, or share it with a class as lessons."</p>
            </div>
        }
        .into_any(),
        Ok(studies) => view! { <ul class="rows card">{studies.into_iter().map(row).collect_view()}</ul> }.into_any(),
        Err(error) => {
            retry_if_unreachable(&error, move || studies.refetch());
            view! { <p class="notice" role="alert">{error.message}</p> }.into_any()
        }
    }
    };
    let is_hydrated = is_hydrated();
    view! {
        <Title text="Your studies: Hoplite" />
        <main class="page studies" data-ready=move || is_hydrated.get().then_some("")>
            <header>
                <h1>"Your studies"</h1>
                <button type="button" class="button primary" on:click=move |_| dialog.open()>"New study"</button>
            </header>
            <LibraryTabs current=paths::STUDIES />
            {requests.notice()}
            <Transition>{live(move || studies.get().map(list))}</Transition>
            <NewChapterDialog dialog study=None variant=Variant::default() />
        </main>
    }
}
