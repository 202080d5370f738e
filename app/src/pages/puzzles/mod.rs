//! The puzzle trainer: `/puzzles`, with an optional `variant`, and `theme` or `set`, or the `id` of one puzzle.

mod attempt;
mod coach;
mod progress;
mod trainer;

use leptos::prelude::*;
use leptos_meta::Title;
use leptos_router::hooks::{use_navigate, use_query_map};
use model::{ApiError, ErrorKind, Puzzle, PuzzleSet, Theme, Variant};

use crate::flow::For;
use crate::resource::resource;
use crate::widgets::failed_page;
use crate::{api, paths};
use trainer::Trainer;

/// Where the puzzles come from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Selection {
    variant: Variant,
    set: Option<PuzzleSet>,
    theme: Option<Theme>,
}

impl Selection {
    fn address(self) -> String {
        paths::puzzles(self.variant, self.set, self.theme)
    }

    /// All the puzzles of the same game.
    fn rated(self) -> Selection {
        Selection { set: None, theme: None, ..self }
    }
}

#[component]
pub fn PuzzlePage() -> impl IntoView {
    let query = use_query_map();
    let navigate = use_navigate();
    let round = RwSignal::new(0);
    let selection = Memo::new(move |_| Selection {
        variant: paths::variant_named(query.read().get("variant")).unwrap_or_default(),
        set: PuzzleSet::ALL.into_iter().find(|set| query.read().get_str("set") == Some(set.name())),
        theme: query.read().get_str("theme").and_then(Theme::named),
    });
    let id = Memo::new(move |_| query.read().get("id"));
    let puzzle = resource(
        move || (round.get(), id.get(), selection.get()),
        |(round, id, selection)| async move {
            (
                format!("{round} {id:?} {}", selection.address()),
                api::puzzle(id, selection.set, selection.theme, Some(selection.variant)).await,
            )
        },
    );
    let choose = Callback::new(move |chosen: Selection| match (chosen == selection.get(), id.get()) {
        (true, None) => *round.write() += 1,
        _ => navigate(&chosen.address(), Default::default()),
    });
    let page = move |(_, puzzle): (String, Result<Puzzle, ApiError>)| match puzzle {
        Ok(puzzle) => {
            // A link to one puzzle may be of either game.
            let selection =
                Selection { variant: puzzle.position.variant.style().puzzles, ..selection.get_untracked() };
            view! { <Trainer puzzle selection choose /> }.into_any()
        }
        Err(error) if error.kind == ErrorKind::NotFound && selection.get_untracked().set.is_some() => view! {
            <main class="missing">
                <h1>"Nothing to go over"</h1>
                <p>{error.message}</p>
                <a class="button primary" href=selection.get_untracked().rated().address()>"Solve puzzles"</a>
            </main>
        }
        .into_any(),
        Err(error) => failed_page(error, move || *round.write() += 1),
    };
    view! {
        <Title text="Puzzles: Hoplite" />
        <Transition>
            <For each=move || puzzle.get() key=|(request, _)| request.clone() children=page />
        </Transition>
    }
}
