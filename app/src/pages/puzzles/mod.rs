//! The puzzle trainer: `/puzzles`, with an optional `variant` and `difficulty`, and `theme` or `set`, or the `id` of one
//! puzzle.

mod coach;
mod progress;
mod state;
mod trainer;

use leptos::prelude::*;
use leptos_meta::Title;
use leptos_router::hooks::{use_navigate, use_query_map};
use model::{ApiError, Difficulty, ErrorKind, Puzzle, PuzzleSet, Theme, Variant};

use crate::flow::For;
use crate::resource::resource;
use crate::widgets::failed_page;
use crate::{api, paths};
use trainer::Trainer;

/// Where the puzzles come from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct PuzzleSource {
    variant: Variant,
    set: Option<PuzzleSet>,
    theme: Option<Theme>,
    difficulty: Difficulty,
}

fn with_parameter(address: &str, parameter: &str) -> String {
    format!("{address}{}{parameter}", if address.contains('?') { '&' } else { '?' })
}

impl PuzzleSource {
    fn address(self) -> String {
        let address = paths::puzzles(self.variant, self.set, self.theme);
        if self.difficulty == Difficulty::default() {
            return address;
        }
        with_parameter(&address, &format!("difficulty={}", self.difficulty.name()))
    }

    fn worksheet_address(self) -> String {
        let address = PuzzleSource { set: None, ..self }.address();
        address.replacen(paths::PUZZLES, &format!("{}/worksheet", paths::PUZZLES), 1)
    }

    /// The address at which one of this source's puzzles opens as it ended.
    fn address_of_finished(self, id: &str) -> String {
        with_parameter(&self.address(), &format!("id={id}&finished"))
    }

    /// The source of all rated puzzles in the same variant.
    fn rated(self) -> PuzzleSource {
        PuzzleSource { set: None, theme: None, ..self }
    }
}

/// The puzzle page. It loads the puzzle that the address names, or the next one from the chosen source.
#[component]
pub fn PuzzlePage() -> impl IntoView {
    let query = use_query_map();
    let navigate = use_navigate();
    let round = RwSignal::new(0);
    let source = Memo::new(move |_| PuzzleSource {
        variant: paths::variant_named(query.read().get("variant")).unwrap_or_default(),
        set: query.read().get_str("set").and_then(|name| name.parse().ok()),
        theme: query.read().get_str("theme").and_then(Theme::named),
        difficulty: query.read().get_str("difficulty").and_then(|name| name.parse().ok()).unwrap_or_default(),
    });
    let id = Memo::new(move |_| query.read().get("id"));
    let puzzle = resource(
        move || (round.get(), id.get(), source.get()),
        |(round, id, source)| async move {
            (
                format!("{round} {id:?} {}", source.address()),
                api::puzzle(id, source.set, source.theme, Some(source.variant), Some(source.difficulty))
                    .await,
            )
        },
    );
    let choose = Callback::new(move |chosen: PuzzleSource| match (chosen == source.get(), id.get()) {
        (true, None) => *round.write() += 1,
        _ => navigate(&chosen.address(), Default::default()),
    });
    let page = move |(_, puzzle): (String, Result<Puzzle, ApiError>)| match puzzle {
        Ok(puzzle) => {
            // A link to one puzzle may lead to any variant.
            let source = PuzzleSource { variant: puzzle.position.variant, ..source.get_untracked() };
            view! { <Trainer puzzle source choose /> }.into_any()
        }
        Err(error) if error.kind == ErrorKind::NotFound && source.get_untracked().set.is_some() => view! {
            <main class="missing">
                <h1>"Nothing to practise"</h1>
                <p>{error.message}</p>
                <a class="button primary" href=source.get_untracked().rated().address()>"Solve puzzles"</a>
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
