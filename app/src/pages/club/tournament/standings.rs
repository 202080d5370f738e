//! A tournament's standings: as a crosstable, as a short table, and as a podium.

use leptos::prelude::*;
use model::{Attendance, Entry, System, Tournament, points_text};

use super::Live;
use crate::flow::live;

/// One row of the standings, with its cells of the crosstable.
#[derive(Clone, PartialEq)]
struct Row {
    entry: Entry,
    cells: Vec<String>,
    is_mine: bool,
}

fn rows(tournament: &Tournament) -> Vec<Row> {
    let row = |(entry, cells): (&Entry, Vec<String>)| Row {
        entry: entry.clone(),
        cells,
        is_mine: Some(&entry.name) == tournament.my_name.as_ref(),
    };
    tournament.standings.iter().zip(tournament.crosstable()).map(row).collect()
}

/// The standings, with a column for each round if `has_rounds`.
pub(super) fn table(state: Live, has_rounds: bool) -> AnyView {
    let is_swiss = state.tournament.read_untracked().settings.system == System::Swiss;
    let rows = state.part(rows);
    let (tie_break, tie_break_name) =
        if is_swiss { ("Buch.", "Buchholz") } else { ("S-B", "Sonneborn-Berger") };
    let row = move |(Row { entry, cells, is_mine }, number): (Row, usize)| {
        let remark = match entry.attendance {
            Attendance::Playing => None,
            Attendance::SittingOut => Some("Sits out"),
            Attendance::Withdrawn => Some("Withdrawn"),
        };
        let cell = |text: String| view! { <td class="figure round">{text}</td> };
        view! {
            <tr class:mine=is_mine>
                <td class="place">{entry.rank}</td>
                <th scope="row"><bdi>{entry.name}</bdi>{remark.map(|remark| view! { <small>{remark}</small> })}</th>
                <td class="figure strong">{points_text(entry.points)}</td>
                <td class="figure">{points_text(if is_swiss { entry.buchholz } else { entry.sonneborn_berger })}</td>
                {(has_rounds && !cells.is_empty()).then(|| view! { <td class="figure number">{number}</td> })}
                {cells.into_iter().filter(|_| has_rounds).map(cell).collect_view()}
            </tr>
        }
    };
    live(move || {
        let rounds = rows.read().first().filter(|_| has_rounds).map_or(0, |row| row.cells.len());
        view! {
            <table class="scores">
                <thead>
                    <tr>
                        <th class="place"><abbr title="Rank">"#"</abbr></th>
                        <th>"Name"</th>
                        <th class="figure">"Points"</th>
                        <th class="figure"><abbr title=tie_break_name>{tie_break}</abbr></th>
                        {(rounds > 0).then(|| view! { <th class="figure number">"No"</th> })}
                        {(1..=rounds).map(|round| view! { <th class="figure">{format!("R{round}")}</th> }).collect_view()}
                    </tr>
                </thead>
                <tbody>{rows.get().into_iter().zip(1..).map(row).collect_view()}</tbody>
            </table>
        }
    })
}

#[component]
pub(super) fn Crosstable(state: Live) -> impl IntoView {
    let tie_breaks = match state.tournament.read_untracked().settings.system {
        System::Swiss => {
            "Ties are broken by Buchholz, which adds up the opponents' points, then by Sonneborn-Berger, and then by wins."
        }
        System::RoundRobin => {
            "Ties are broken by Sonneborn-Berger, which adds up the points of beaten opponents and half the points of drawn ones, and then by wins."
        }
    };
    view! {
        <section class="card" aria-label="Standings">
            <h2>"Standings"</h2>
            <div class="scrolls" tabindex="0" role="group" aria-label="Crosstable">{table(state, true)}</div>
            <details>
                <summary>"How to read the table"</summary>
                <p class="aside">"In a round's column, 3w1 is a win with White against player No 3. A + is a win by forfeit, and a - is a loss by forfeit. "{tie_breaks}" An engine that fills a seat has no rank."</p>
            </details>
        </section>
    }
}

/// The first three ranks. Players who tie share a step.
#[component]
pub(super) fn Podium(state: Live) -> impl IntoView {
    let best = state.part(|tournament| {
        Vec::from_iter(
            tournament.standings.iter().filter(|entry| entry.rank.is_some_and(|rank| rank <= 3)).cloned(),
        )
    });
    let step = |tied: &[Entry]| {
        view! {
            <li data-rank=tied[0].rank class:crowded={tied.len() > 2}>
                {tied.iter().map(|entry| view! { <b><bdi>{entry.name.clone()}</bdi></b> }).collect_view()}
                <small>{points_text(tied[0].points)}{if tied[0].points > 1.0 || tied[0].points == 0.0 { " points" } else { " point" }}</small>
                <span>{tied[0].rank}</span>
            </li>
        }
    };
    view! { <ol class="podium" aria-label="Podium">{live(move || best.read().chunk_by(|a, b| a.rank == b.rank).map(step).collect_view())}</ol> }
}
