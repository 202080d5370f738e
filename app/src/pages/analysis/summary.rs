//! A finished review: the chart, the counts, and the list of errors.

use engine::Color;
use leptos::prelude::*;
use model::{FaultyMove, Report, Severity, Variant, sign};

use super::chart::Chart;
use super::drill::Drill;
use super::review::verdict;
use super::state::AnalysisState;

#[component]
pub fn Summary(state: AnalysisState, report: Report, drill: RwSignal<Option<Drill>>) -> impl IntoView {
    let Report { accuracy, faults, opening, .. } = report.clone();
    let of = |color: Color| faults.iter().filter(move |fault| fault.played.piece.color == color);
    let row = |label: &'static str, glyph: Option<u8>, counts: &dyn Fn(&FaultyMove) -> bool| {
        let cells = Color::ALL
            .map(|color| of(color).filter(|fault| counts(fault)).count())
            .map(|count| view! { <td data-glyph=glyph.filter(|_| count > 0)>{count}</td> });
        view! { <tr><th scope="row">{label}</th>{cells}</tr> }
    };
    let severities = Severity::ALL.into_iter().zip(["Inaccuracies", "Mistakes", "Blunders"]);
    let severities = severities
        .map(|(severity, label)| row(label, Some(severity.glyph()), &|fault| fault.severity == severity))
        .collect_view();
    let sacrifices = (state.study.read_untracked().variant == Variant::Sacrifice)
        .then(|| row("Missed sacrifices", None, &|fault| fault.missed_sacrifice));
    let retry = |color: Color| {
        let serious: Vec<FaultyMove> =
            of(color).filter(|fault| fault.severity > Severity::Inaccuracy).cloned().collect();
        let label = format!("Try again as {}", color.title());
        let button = (!serious.is_empty()).then(|| {
            let begin = move |_| drill.set(Some(Drill::begin(state, serious.clone())));
            view! { <button type="button" class="button" aria-label=label on:click=begin>"Try again"</button> }
        });
        view! { <td>{button}</td> }
    };
    let entry = |fault: &FaultyMove| {
        let (ply, start) = (fault.ply, &state.study.read_untracked().start);
        let played = start.numbered(ply, &fault.played.notation, true) + &sign(fault.severity.glyph());
        let better = start.numbered_line(ply, fault.better.iter().map(|mv| &mv.notation));
        view! {
            <li>
                <button type="button" aria-current=move || (state.scene.read().ply == ply + 1).then_some("true") on:click=move |_| state.go_to_ply(ply + 1)>
                    <b data-glyph=fault.severity.glyph()>{played}</b>
                    {verdict(fault)}
                    <small>{format!("Better: {better}")}</small>
                </button>
            </li>
        }
    };
    view! {
        {opening.map(|opening| view! { <p class="opening">{opening.to_string()}</p> })}
        <Chart state report />
        <table>
            <thead><tr><td /><th scope="col">"White"</th><th scope="col">"Black"</th></tr></thead>
            <tbody>
                <tr class="accuracy">
                    <th scope="row">"Accuracy"</th>
                    {Color::ALL.map(|color| view! { <td>{accuracy[color].map_or("–".into(), |percent| format!("{percent:.0}%"))}</td> })}
                </tr>
                {severities}
                {sacrifices}
                <tr><td />{Color::ALL.map(retry)}</tr>
            </tbody>
        </table>
        <ol class="faults" aria-label="Errors">{faults.iter().map(entry).collect_view()}</ol>
    }
}
