//! Practising a study's lines: `/study/ID/practice`.

use leptos::prelude::*;
use leptos_meta::Title;
use leptos_router::hooks::use_params_map;
use model::{ApiError, ErrorKind, Practice, Study, Subject};

use crate::arena::PracticeBoard;
use crate::flow::live;
use crate::resource::resource;
use crate::widgets::failed_page;
use crate::{api, paths};

async fn open(id: String) -> Result<(Study, Practice), ApiError> {
    Ok((api::get_study(id.clone()).await?, api::begin_practice(Subject::Repertoire(id)).await?))
}

#[component]
pub fn RepertoirePage() -> impl IntoView {
    let parameters = use_params_map();
    let id = Memo::new(move |last: Option<&String>| {
        parameters.read().get("id").or(last.cloned()).unwrap_or_default()
    });
    let opened = resource(move || id.get(), open);
    let page = move |found: Result<(Study, Practice), ApiError>| match found {
        Ok((Study { id, name, .. }, first)) => untrack(|| {
            let address = paths::study(&id);
            view! {
                <PracticeBoard subject=Subject::Repertoire(id) first caption=name next=Some((paths::STUDIES.into(), "All studies"))>
                    <p class="aside footer">
                        "Each move comes back after 1, 3, 7, 21 and 60 days. After a wrong move, the count starts again. "
                        <a href=address>"Open the study"</a>
                    </p>
                </PracticeBoard>
            }
            .into_any()
        }),
        Err(error) if error.kind == ErrorKind::Invalid => view! {
            <main class="missing">
                <h1>"Nothing to practise"</h1>
                <p>{error.message}</p>
                <a class="button primary" href=paths::study(&id.get_untracked())>"Open the study"</a>
            </main>
        }
        .into_any(),
        Err(error) => failed_page(error, move || opened.refetch()),
    };
    view! {
        <Title text="Practise your lines: Hoplite" />
        <Transition>{live(move || opened.get().map(page))}</Transition>
    }
}
