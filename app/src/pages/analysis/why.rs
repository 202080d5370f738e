//! "Why?": the evaluation in words. The hand-written terms, the network's share and the search's add up to the bar.

use leptos::prelude::*;
use model::{Evaluation, Explanation, Line, Term};

use super::engine::Engine;
use super::state::AnalysisState;
use crate::api;
use crate::flow::live;
use crate::task::spawn_for;

/// A smaller difference than this is called level.
const NOTICEABLE: i32 = 10;

#[component]
pub fn Why(state: AnalysisState, engine: Engine) -> impl IntoView {
    let explanation = RwSignal::new(None::<Explanation>);
    Effect::new(move || {
        let line = state.line.get();
        state.is_online.track();
        spawn_for(explanation, async move {
            let Line { variant, fen, moves } = line.clone();
            match api::explain(variant, fen, Some(moves)).await {
                _ if state.line.get() != line => {}
                Ok(answer) => explanation.set(Some(answer)),
                Err(error) => {
                    explanation.set(None);
                    state.complain(&error);
                }
            }
        });
    });
    let searched = Memo::new(move |_| engine.evaluation());
    let table = move |Explanation { mut terms, network, .. }: Explanation| {
        terms.sort_by_key(|term| -(term.white - term.black).abs());
        let explained: i32 = terms.iter().map(|term| term.white - term.black).sum();
        terms.push(share(
            "The network",
            "What the engine learned from its own games, beyond the terms above.",
            network - explained,
        ));
        let total = searched.get().unwrap_or(Evaluation::Centipawns(network));
        let summary = match searched.get() {
            None => "Before looking at any move, the engine makes it ",
            Some(Evaluation::Mate(_)) => "The engine has found a mate, which outweighs all this: ",
            Some(Evaluation::Centipawns(score)) => {
                terms.push(share(
                    "Looking ahead",
                    "What changes once the best moves are played.",
                    score - network,
                ));
                "All told, the engine makes it "
            }
        };
        view! {
            <p>{summary} <b>{total.to_string()}</b> ". Each side's scores are in pawns, and only their difference counts."</p>
            <table>
                <thead><tr><th scope="col">"What counts"</th><th scope="col">"White"</th><th scope="col">"Black"</th></tr></thead>
                <tbody>{terms.into_iter().map(row).collect_view()}</tbody>
            </table>
        }
    };
    view! { <div class="why" tabindex="0" role="group" aria-label="Why">{live(move || explanation.get().map(table))}</div> }
}

/// A term that is known only as White's lead.
fn share(name: &str, meaning: &str, lead: i32) -> Term {
    Term { name: name.into(), meaning: meaning.into(), white: lead.max(0), black: (-lead).max(0) }
}

fn row(Term { name, meaning, white, black }: Term) -> impl IntoView {
    let pawns = |centipawns: i32| format!("{:.1}", f64::from(centipawns) / 100.0).replace("-0.0", "0.0");
    let verdict = match white - black {
        lead @ NOTICEABLE.. => format!("White, by {}", pawns(lead)),
        lead if lead <= -NOTICEABLE => format!("Black, by {}", pawns(-lead)),
        _ => "level".into(),
    };
    view! {
        <tr>
            <th scope="row"><b>{name}</b>": "{verdict}<small>{meaning}</small></th>
            <td class:ahead={white - black >= NOTICEABLE}>{pawns(white)}</td>
            <td class:ahead={black - white >= NOTICEABLE}>{pawns(black)}</td>
        </tr>
    }
}
