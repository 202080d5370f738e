//! The puzzle trainer: `/puzzles`, with an optional `theme`, or the `id` of one puzzle.

mod attempt;
mod trainer;

use leptos::prelude::*;
use leptos_meta::Title;
use leptos_router::hooks::{use_navigate, use_query_map};
use model::{ApiError, Puzzle, Theme};

use crate::flow::For;
use crate::resource::resource;
use crate::widgets::failed_page;
use crate::{api, paths};
use trainer::Trainer;

#[component]
pub fn PuzzlePage() -> impl IntoView {
    let (query, navigate, round) = (use_query_map(), use_navigate(), RwSignal::new(0));
    let theme = Memo::new(move |_| Theme::named(&query.read().get("theme")?));
    let id = Memo::new(move |_| query.read().get("id"));
    let puzzle = resource(
        move || (round.get(), id.get(), theme.get()),
        |(round, id, theme)| async move { (format!("{round} {id:?} {theme:?}"), api::puzzle(id, theme).await) },
    );
    let choose = Callback::new(move |chosen: Option<Theme>| match (chosen == theme.get(), id.get()) {
        (true, None) => *round.write() += 1,
        _ => navigate(
            &chosen
                .map_or(paths::PUZZLES.into(), |theme| format!("{}?theme={}", paths::PUZZLES, theme.name())),
            Default::default(),
        ),
    });
    let page = move |(_, puzzle): (String, Result<Puzzle, ApiError>)| match puzzle {
        Ok(puzzle) => view! { <Trainer puzzle theme=theme.get_untracked() choose /> }.into_any(),
        Err(error) => failed_page(error, move || *round.write() += 1),
    };
    view! {
        <Title text="Puzzles: Hoplite" />
        <Transition>
            <For each=move || puzzle.get() key=|(request, _)| request.clone() children=page />
        </Transition>
    }
}
