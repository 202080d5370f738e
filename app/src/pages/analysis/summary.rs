//! The summary of a review: the game's story, one side's key moments, and then a table of counts.

use engine::Color;
use leptos::prelude::*;
use model::{Credit, FaultyMove, Report, Severity, Variant};

use super::drill::Drill;
use super::review::{Coaching, Reviewer};
use super::walkthrough::{KeyMoment, Walkthrough};
use crate::flow::{For, live};
use crate::widgets::{Segments, keep_arrow_keys};

/// The review's summary. It lists the key moments of the side at the bottom of the board.
#[component]
pub fn Summary(reviewer: Reviewer) -> impl IntoView {
    let Reviewer { state, report, progress, coaching, .. } = reviewer;
    let moments = Memo::new(move |_| {
        report
            .read()
            .as_ref()
            .map(|report| KeyMoment::all(report, state, state.bottom.get()))
            .unwrap_or_default()
    });
    let is_complete = Memo::new(move |_| progress.read().is_none());
    let start_walkthrough = move |ply: usize| {
        let index = moments.read().iter().position(|moment| moment.ply >= ply);
        coaching
            .set(index.map(|index| Coaching::Walkthrough(Walkthrough::begin(state, moments.get(), index))));
    };
    let actions = move || {
        let side = state.bottom.get().title();
        let moments = moments.get();
        let serious = Vec::from_iter(
            moments
                .iter()
                .filter_map(|moment| moment.fault.clone())
                .filter(|fault| fault.severity > Severity::Inaccuracy),
        );
        let retry = (!serious.is_empty()).then(|| {
            let begin = move |_| coaching.set(Some(Coaching::Drill(Drill::begin(state, serious.clone()))));
            view! { <button type="button" class="button" aria-label=format!("Try again as {side}") on:click=begin>"Try again"</button> }
        });
        match (is_complete.get(), moments.is_empty()) {
            (false, _) => ().into_any(),
            (_, true) => view! { <p class="aside">{format!("The engine finds no mistakes in {side}'s play.")}</p> }.into_any(),
            _ => view! {
                <div class="actions">
                    <button type="button" class="button primary" on:click=move |_| start_walkthrough(0)>"Walk me through it"</button>
                    {retry}
                </div>
            }
            .into_any(),
        }
    };
    let entry = move |moment: KeyMoment| {
        view! {
            <li>
                <button type="button" on:click=move |_| start_walkthrough(moment.ply)>
                    <b data-glyph=moment.glyph>{moment.label}</b>
                    {moment.verdict}
                    <small>{moment.reason}</small>
                </button>
            </li>
        }
    };
    let outdated = move || {
        (is_complete.get() && report.read().as_ref().is_some_and(|report| report.is_outdated)).then(|| {
            view! {
                <p class="caution">
                    "An earlier engine made this review. "
                    <button type="button" class="button" on:click=move |_| reviewer.start(true)>"Review again"</button>
                </p>
            }
        })
    };
    let sides =
        Vec::from(state.annotated.read_untracked().variant.sides().map(|color| (color, color.title())));
    let story = move || {
        let story = report.read().as_ref()?.story.join(" ");
        (!story.is_empty()).then(|| view! { <p class="story">{story}</p> })
    };
    view! {
        {live(outdated)}
        {live(story)}
        {live(actions)}
        <Segments legend="Key moments" options=sides chosen=state.bottom choose=move |side| state.bottom.set(side) on:click=keep_arrow_keys />
        <ol class="faults" aria-label="Key moments">
            <For each=move || moments.get() key=|moment| (moment.ply, moment.reason.clone()) children=entry />
        </ol>
        {live(move || report.read().as_ref().map(|report| counts(report, state.annotated.read_untracked().variant)))}
    }
}

fn counts(report: &Report, variant: Variant) -> impl IntoView + use<> {
    let row = |label: &'static str, glyph: Option<u8>, count: &dyn Fn(Color) -> usize| {
        let cells = variant
            .sides()
            .map(count)
            .map(|count| view! { <td data-glyph=glyph.filter(|_| count > 0)>{count}</td> });
        view! { <tr><th scope="row">{label}</th>{cells}</tr> }
    };
    let faults = |color: Color, counts: &dyn Fn(&FaultyMove) -> bool| {
        report.faults.iter().filter(|fault| fault.played.piece.color == color && counts(fault)).count()
    };
    let credits = [(Credit::Theory, "Theory"), (Credit::Best, "Best moves"), (Credit::Only, "Only moves")]
        .map(|(credit, label)| {
            let count = |color| {
                report.credits.iter().filter(|own| (own.color, own.credit) == (color, credit)).count()
            };
            (!report.credits.is_empty())
                .then(|| row(label, (credit == Credit::Only).then_some(Credit::GLYPH), &count))
        });
    let severities = Severity::ALL.map(|severity| {
        let label = match severity {
            Severity::Inaccuracy => "Inaccuracies",
            Severity::Mistake => "Mistakes",
            Severity::Blunder => "Blunders",
        };
        row(label, Some(severity.glyph()), &|color| faults(color, &|fault| fault.severity == severity))
    });
    let sacrifices = (variant == Variant::Sacrifice)
        .then(|| row("Missed sacrifices", None, &|color| faults(color, &|fault| fault.missed_sacrifice)));
    let accuracy = variant.sides().map(|color| view! { <td>{report.accuracy[color].map_or("–".into(), |percent| format!("{percent:.0}%"))}</td> });
    view! {
        <table>
            <thead><tr><td />{variant.sides().map(|color| view! { <th scope="col">{color.title()}</th> })}</tr></thead>
            <tbody>
                <tr class="accuracy"><th scope="row">"Accuracy"</th>{accuracy}</tr>
                {credits}
                {severities}
                {sacrifices}
            </tbody>
        </table>
    }
}
