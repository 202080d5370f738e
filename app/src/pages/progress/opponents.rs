//! The levels, and the player's record against each.

use engine::search::Level;
use leptos::prelude::*;
use model::{Choices, Opponent, Tally, Variant};

use crate::new_game::StartGameButton;
use crate::widgets::{Icon, portrait};

/// Formats a tally, such as "3 won · 1 lost".
pub fn record(Tally { won, drawn, lost }: Tally) -> String {
    let counts = [(won, "won"), (drawn, "drawn"), (lost, "lost")].into_iter().filter(|&(count, _)| count > 0);
    Vec::from_iter(counts.map(|(count, fate)| format!("{count} {fate}"))).join(" · ")
}

/// One card for each level, which starts a game against it.
#[component]
pub fn Opponents(opponents: Vec<Opponent>, next: Level, variant: Variant) -> impl IntoView {
    let entry = |Opponent { level, rating, tally }| {
        let record = if tally.games() == 0 { "Not played yet".into() } else { record(tally) };
        view! {
            <li class:next=level == next>
                <StartGameButton choices=Choices::against(level, variant) button_class="character">
                    {portrait(level)}
                    {(tally.won > 0).then(|| view! { <span class="beaten">{Icon::Tick.view()}</span> })}
                    <span class="unseen">"Play "</span>
                    <b>{level.name()}" "<small>{format!("Level {} · {rating}", level.number())}</small></b>
                    <span class="manner">{level.description()}</span>
                    <span class="record">{(level == next).then(|| view! { <span class="tag">"Next"</span>" " })}{record}</span>
                </StartGameButton>
            </li>
        }
    };
    view! {
        <section class="card opponents" aria-labelledby="opponents-title">
            <h2 id="opponents-title">"Opponents"</h2>
            <ol>{opponents.into_iter().map(entry).collect_view()}</ol>
        </section>
    }
}
