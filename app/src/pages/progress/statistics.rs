//! Statistics from the player's games and reviews: their accuracy, their mistakes and their openings.

use leptos::prelude::*;
use model::{Motif, OpeningRecord, PuzzleSet, Variant, counted};

use super::opponents::record;
use super::trend::trend;
use crate::paths;

/// Draws one card. `placeholder` is shown if there is no `content` yet.
fn section(title: &'static str, content: Option<AnyView>, placeholder: &'static str) -> AnyView {
    let content = content.unwrap_or_else(|| view! { <p class="empty">{placeholder}</p> }.into_any());
    view! { <section class="card" aria-label=title><h2>{title}</h2>{content}</section> }.into_any()
}

pub fn accuracy(games: &[f64]) -> AnyView {
    let content = (!games.is_empty()).then(|| {
        let mean = games.iter().sum::<f64>() / games.len() as f64;
        view! {
            <p><b class="figure">{format!("{mean:.0}%")}</b>{format!(" over {}", counted(games.len(), "reviewed game"))}</p>
            {trend("Your accuracy", games, "%", ["Earliest".into(), "Latest".into()])}
        }
        .into_any()
    });
    section("Accuracy", content, "Review one of your games to see how close you come to the engine's moves.")
}

pub fn mistakes(variant: Variant, counts: &[(Motif, usize)]) -> AnyView {
    const SHOWN: usize = 5;
    let content = counts.first().map(|&(_, most)| {
        let row = |&(motif, count): &(Motif, usize)| {
            view! { <li style=format!("--share:{}%", 100 * count / most)><span>{motif.title()}</span><b>{count}</b></li> }
        };
        view! {
            <ol class="shares faulty">{counts.iter().take(SHOWN).map(row).collect_view()}</ol>
            <a href=paths::puzzles(variant, Some(PuzzleSet::Mistakes), None)>"Practise my mistakes"</a>
        }
        .into_any()
    });
    section("Most common mistakes", content, "The mistakes in your reviewed games are counted here, by kind.")
}

pub fn openings(records: &[OpeningRecord]) -> AnyView {
    const SHOWN: usize = 3;
    let row = |OpeningRecord { name, side, tally }: &OpeningRecord| {
        let percent = format!("{:.0}%", 100.0 * tally.score());
        view! {
            <li style=format!("--share:{percent}")>
                <span>{name.clone()}<small>{format!("As {} · {}", side.title(), record(*tally))}</small></span>
                <b>{percent.clone()}</b>
            </li>
        }
    };
    let list = |title: &'static str, class: &'static str, records: Vec<&OpeningRecord>| {
        (!records.is_empty()).then(
            || view! { <h3>{title}</h3><ol class=class>{records.into_iter().map(row).collect_view()}</ol> },
        )
    };
    let content = (!records.is_empty()).then(|| {
        let (good, bad): (Vec<_>, Vec<_>) = records.iter().partition(|record| record.tally.score() >= 0.5);
        let best = list("Best", "shares", good.into_iter().take(SHOWN).collect());
        (best, list("Worst", "shares faulty", bad.into_iter().rev().take(SHOWN).collect())).into_any()
    });
    section("Openings", content, "Play an opening twice to see your score with it here.")
}
