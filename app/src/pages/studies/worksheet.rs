//! A page to print: `/study/ID/worksheet`, and `/puzzles/worksheet` with an optional `variant`, `theme`, `difficulty`
//! and `number`.

use leptos::prelude::*;
use leptos_meta::Title;
use leptos_router::hooks::{use_params_map, use_query_map};
use leptos_router::params::ParamsMap;
use model::{ApiError, Problem, Theme, Worksheet};

use crate::flow::live;
use crate::resource::resource;
use crate::widgets::failed_page;
use crate::{api, paths};

fn number(query: &ParamsMap) -> Option<usize> {
    query.get_str("number")?.parse().ok()
}

async fn load((study, query): (Option<String>, ParamsMap)) -> Result<Worksheet, ApiError> {
    if let Some(id) = study {
        return api::study_worksheet(id).await;
    }
    let theme = query.get_str("theme").and_then(Theme::named);
    let difficulty = query.get_str("difficulty").and_then(|name| name.parse().ok());
    api::puzzle_worksheet(paths::variant_named(query.get("variant"))?, theme, difficulty, number(&query))
        .await
}

#[component]
pub fn WorksheetPage() -> impl IntoView {
    let (parameters, query) = (use_params_map(), use_query_map());
    let loaded = resource(move || (parameters.read().get("id"), query.get()), load);
    let page = move |found: Result<Worksheet, ApiError>| match found {
        Ok(worksheet) => {
            let mut next = query.get_untracked();
            next.replace("number", number(&next).unwrap_or(0).saturating_add(1).to_string());
            let is_of_puzzles = parameters.read_untracked().get_str("id").is_none();
            sheet(
                worksheet,
                is_of_puzzles.then(|| format!("{}/worksheet{}", paths::PUZZLES, next.to_query_string())),
            )
        }
        Err(error) => failed_page(error, move || loaded.refetch()),
    };
    view! { <Transition>{live(move || loaded.get().map(page))}</Transition> }
}

/// `other_puzzles` is the address of another sheet of the same kind.
fn sheet(Worksheet { title, problems }: Worksheet, other_puzzles: Option<String>) -> AnyView {
    let problem = |(Problem { title, picture, task, .. }, number): (&Problem, usize)| {
        view! {
            <li>
                <img src=paths::picture(picture) alt=format!("The position {}", picture.fen) width="800" height="800" />
                <h2>{format!("{number}. {title}")}</h2>
                <p>{task.clone()}</p>
            </li>
        }
    };
    view! {
        <Title text=format!("{title}: a worksheet") />
        <main class="page worksheet">
            <header>
                <h1><bdi>{title.clone()}</bdi></h1>
                <div class="buttons">
                    {other_puzzles.map(|address| view! { <a class="button" href=address>"Other puzzles"</a> })}
                    <button type="button" class="button primary" on:click=|_| _ = window().print()>"Print"</button>
                </div>
            </header>
            <ol class="problems">{problems.iter().zip(1..).map(problem).collect_view()}</ol>
            <section class="answers">
                <h2>"Answers"</h2>
                <ol>{problems.iter().map(|problem| view! { <li>{problem.answer.clone()}</li> }).collect_view()}</ol>
            </section>
        </main>
    }
    .into_any()
}
