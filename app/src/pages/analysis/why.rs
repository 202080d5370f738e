//! The "Why?" tab: the threats, each side's plan, and then the evaluation's terms. The hand-written terms, the
//! network's share and the search's share add up to the evaluation.

use engine::Color;
use leptos::prelude::*;
use model::{Evaluation, Explanation, Line, Term};

use super::engine::Engine;
use super::state::AnalysisState;
use crate::api;
use crate::flow::live;
use crate::task::spawn_for;

/// A term that differs between the sides by fewer centipawns than this is listed as equal.
const NOTICEABLE: i32 = 10;

/// Explains the position on the board. The table of terms, the largest first, opens with a click.
#[component]
pub fn Why(state: AnalysisState, engine: Engine) -> impl IntoView {
    let explanation = RwSignal::new(None::<Explanation>);
    let is_asking = StoredValue::new(false);
    Effect::new(move || {
        state.line.track();
        state.is_online.track();
        // Each answer takes a search, so a held key must not start one for every position that it passes.
        if std::mem::replace(&mut *is_asking.write_value(), true) {
            return;
        }
        spawn_for(explanation, async move {
            let answer = loop {
                let line = state.line.get();
                let Line { variant, fen, moves } = line.clone();
                let answer = api::explain(variant, fen, Some(moves), state.advised_game()).await;
                if state.line.get() == line {
                    break answer;
                }
            };
            is_asking.set_value(false);
            explanation.set(answer.inspect_err(|error| state.show_error(error)).ok());
        });
    });
    let searched = Memo::new(move |_| engine.evaluation().filter(|_| !engine.is_proved()));
    let is_proved = Memo::new(move |_| engine.is_proved());
    let units = state.annotated.read_untracked().variant.style().units;
    let table = move |Explanation { mut terms, network, uses_network, .. }: Explanation| {
        terms.sort_by_key(|term| -(term.white - term.black).abs());
        let explained: i32 = terms.iter().map(|term| term.white - term.black).sum();
        let equal_terms = Vec::from_iter(
            terms.extract_if(.., |term| (term.white - term.black).abs() < NOTICEABLE).map(|term| term.name),
        );
        terms.push(if uses_network {
            share(
                "The network",
                "What the engine learned from its own games, beyond the factors above.",
                network - explained,
            )
        } else {
            share("The ending", "How hard or easy it is to win with so few pieces.", network - explained)
        });
        let outweighed = |fact: &str| {
            (
                format!(
                    "{fact}, which outweighs the factors below. Without looking ahead, \
                     the evaluation is "
                ),
                network,
            )
        };
        let (summary, total) = match (engine.ending.get(), searched.get()) {
            (Some(Some(winner)), _) => outweighed(&format!("{} has won", winner.title())),
            (Some(None), _) => outweighed("The game is drawn"),
            (None, None) if is_proved.get() => outweighed("The result is known"),
            (None, None) => ("Without looking ahead, the evaluation is ".into(), network),
            (None, Some(Evaluation::Mate(moves))) => {
                let winner = if moves > 0 { Color::White } else { Color::Black };
                outweighed(&format!("{} wins in {}", winner.title(), moves.abs()))
            }
            (None, Some(Evaluation::Centipawns(score))) => {
                terms.push(share(
                    "Looking ahead",
                    "What changes once the best moves are played.",
                    score - network,
                ));
                ("The overall evaluation is ".into(), score)
            }
        };
        let total = Evaluation::Centipawns(total);
        view! {
            <p>{summary} <b>{total.to_string()}</b> {format!(". A positive number is White's advantage, in {units}.")}</p>
            <table aria-label="What differs"><tbody>{terms.into_iter().map(row).collect_view()}</tbody></table>
            {(!equal_terms.is_empty()).then(|| view! { <p class="level"><b>"About equal: "</b>{equal_terms.join(", ").to_lowercase()}"."</p> })}
        }
    };
    let outlook = |Explanation { threats, plans, .. }: Explanation| {
        let threats = if threats.is_empty() {
            vec!["Neither side threatens to win anything at once.".into()]
        } else {
            threats
        };
        let part = |title: &'static str, sentences: Vec<String>| {
            view! { <h2>{title}</h2><ul>{sentences.into_iter().map(|text| view! { <li>{text}</li> }).collect_view()}</ul> }
        };
        (!plans.is_empty()).then(|| [part("Threats", threats), part("Plans", plans)])
    };
    view! {
        <div class="why" tabindex="0" role="group" aria-label="Why">
            {live(move || explanation.get().and_then(outlook))}
            <details>
                <summary>"The evaluation, factor by factor"</summary>
                {live(move || explanation.get().map(table))}
            </details>
        </div>
    }
}

/// Makes a term for which only White's lead is known, not each side's score.
fn share(name: &str, meaning: &str, lead: i32) -> Term {
    Term {
        name: name.into(),
        meaning: meaning.into(),
        detail: None,
        white: lead.max(0),
        black: (-lead).max(0),
    }
}

fn row(Term { name, meaning, detail, white, black }: Term) -> impl IntoView {
    let direction = match white - black {
        NOTICEABLE.. => " favours White",
        lead if lead <= -NOTICEABLE => " favours Black",
        _ => " changes little",
    };
    view! {
        <tr>
            <th scope="row"><b>{name}</b>":"{direction}<small>{detail.unwrap_or(meaning)}</small></th>
            <td>{Evaluation::Centipawns(white - black).to_string()}</td>
        </tr>
    }
}
