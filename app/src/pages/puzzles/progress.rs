//! The solver's rating and history, and the choice of what to solve.

use leptos::prelude::*;
use model::{Count, PastPuzzle, PuzzleSet, Theme};

use super::Selection;
use super::attempt::Attempt;
use crate::flow::live;
use crate::paths;

#[component]
pub(super) fn Progress(attempt: Attempt, selection: Selection, choose: Callback<Selection>) -> impl IntoView {
    let training = Memo::new(move |_| attempt.puzzle.read().training.clone());
    let option = move |theme: Option<Theme>| {
        let label = move || {
            let Count { solved, total } =
                theme.map_or(training.read().all, |theme| training.read().themes[theme as usize].1);
            format!("{} ({solved} of {total})", theme.map_or("Every theme", Theme::title))
        };
        view! { <option value=theme.map_or("", Theme::name) selected=theme == selection.theme>{label}</option> }
    };
    let past = |PastPuzzle { id, rating, is_clean, change }: &PastPuzzle| {
        let label =
            format!("{} a puzzle rated {rating}: {change:+}", if *is_clean { "Solved" } else { "Failed" });
        view! { <li><a href=paths::puzzle(id) class:clean=*is_clean title=label.clone() aria-label=label>{format!("{change:+}")}</a></li> }
    };
    let tab = move |set: Option<PuzzleSet>, title: &'static str, note: AnyView| {
        let href = Selection { set, theme: None }.address();
        view! { <a href=href aria-current=(set == selection.set).then_some("true")>{title}<small>{note}</small></a> }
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
                <div><dt>"Streak"</dt><dd>{live(move || training.read().streak)}</dd></div>
            </dl>
            <ol class="past" aria-label="Your latest puzzles">{live(move || training.read().history.iter().map(past).collect_view())}</ol>
            <nav class="sets" aria-label="Puzzles to solve">
                {tab(None, "Rated", "At your level".into_any())}
                {tab(Some(PuzzleSet::Daily), "Daily", live(move || if training.read().is_daily_done { "Done" } else { "New today" }))}
                {tab(Some(PuzzleSet::Mistakes), "My mistakes", live(mistakes))}
            </nav>
            <select aria-label="Theme" on:change=move |event| choose.run(Selection { set: None, theme: Theme::named(&event_target_value(&event)) })>
                {option(None)}
                {Theme::ALL.map(|(theme, ..)| option(Some(theme)))}
            </select>
        </div>
    }
}
