//! The solver's rating and history, and the choice of what to solve.

use leptos::prelude::*;
use model::{Count, Difficulty, PastPuzzle, PuzzleSet, Theme, Variant};

use super::PuzzleSource;
use super::state::PuzzleState;
use crate::flow::live;
use crate::paths;
use crate::widgets::{Segments, capitalized};

/// The player's puzzle rating and recent results, and the controls that choose the next puzzles.
#[component]
pub(super) fn Progress(
    state: PuzzleState,
    source: PuzzleSource,
    choose: Callback<PuzzleSource>,
) -> impl IntoView {
    let training = Memo::new(move |_| state.puzzle.read().training.clone());
    let option = move |theme: Option<Theme>| {
        let label = move || {
            let training = training.read();
            let own = training.themes.iter().find(|(own, _)| Some(*own) == theme);
            let Count { solved, total } = own.map_or(training.all, |&(_, count)| count);
            format!("{} ({solved} of {total})", theme.map_or("All themes", Theme::title))
        };
        view! { <option value=theme.map_or("", Theme::name) selected=theme == source.theme>{label}</option> }
    };
    let past = |PastPuzzle { id, rating, is_clean, change }: &PastPuzzle| {
        let label =
            format!("{} a puzzle rated {rating}: {change:+}", if *is_clean { "Solved" } else { "Failed" });
        view! { <li><a href=paths::puzzle(id) class:clean=*is_clean title=label.clone() aria-label=label>{format!("{change:+}")}</a></li> }
    };
    let tab = move |set: Option<PuzzleSet>, title: &'static str, note: AnyView| {
        let href = PuzzleSource { set, ..source.rated() }.address();
        view! { <a href=href aria-current=(set == source.set).then_some("true")>{title}<small>{note}</small></a> }
    };
    let mistakes = move || match (training.read().due, training.read().waiting) {
        (0, 0) => "None yet".into(),
        (0, waiting) => format!("{waiting} for later"),
        (due, _) => format!("{due} due"),
    };
    view! {
        <div class="training">
            <dl>
                <div><dt>"Rating"</dt><dd>{live(move || training.read().rating)}</dd></div>
                <div><dt>"Solved"</dt><dd>{live(move || training.read().all.solved)}</dd></div>
                <div><dt>"In a row"</dt><dd>{live(move || training.read().streak)}</dd></div>
            </dl>
            <ol class="past" aria-label="Your latest puzzles">{live(move || training.read().history.iter().map(past).collect_view())}</ol>
            <nav class="sets" aria-label="Puzzles to solve">
                {tab(None, "Rated", "Your level".into_any())}
                {tab(Some(PuzzleSet::Daily), "Daily", live(move || if training.read().is_daily_done { "Done" } else { "New today" }))}
                {tab(Some(PuzzleSet::Streak), "Streak", live(move || format!("Best: {}", training.read().streak_run.best)))}
                {tab(Some(PuzzleSet::Mistakes), "My mistakes", live(mistakes))}
            </nav>
            <div class="choices">
                <select aria-label="Theme" on:change=move |event| choose.run(PuzzleSource { theme: Theme::named(&event_target_value(&event)), ..source.rated() })>
                    {option(None)}
                    {training.read_untracked().themes.iter().map(|&(theme, _)| option(Some(theme))).collect_view()}
                </select>
                <select aria-label="Difficulty" on:change=move |event| choose.run(PuzzleSource { difficulty: event_target_value(&event).parse().unwrap_or_default(), set: None, ..source })>
                    {Difficulty::ALL.map(|own| view! { <option value=own.name() selected=own == source.difficulty>{capitalized(own.name())}</option> })}
                </select>
            </div>
            <Segments
                legend="Variant"
                options=Variant::ALL.map(|variant| (variant, variant.title())).to_vec()
                chosen=source.variant
                choose=move |variant| choose.run(PuzzleSource { variant, ..PuzzleSource::default() })
            />
            <p class="aside">
                "Each puzzle is rated by which of Hoplite's levels solve it. "
                <a href=source.worksheet_address()>"Print a worksheet"</a>
            </p>
        </div>
    }
}
