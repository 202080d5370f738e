//! The choice of a three-move ballot in checkers, or of a level start in sacrifice chess. It fills in the FEN, so
//! a restart or a rematch begins from the same opening.

use leptos::prelude::*;
use model::{Ballot, Variant};

use crate::api;
use crate::flow::live;
use crate::task::spawn_for;

const RANDOM: &str = "lot";

/// A drop-down list of the ballots. Choosing one writes its position to `fen`. The list is loaded once the
/// dialog `is_open`, since most visits never need it.
#[component]
pub fn BallotChoice(variant: Variant, fen: RwSignal<String>, is_open: RwSignal<bool>) -> impl IntoView {
    let ballots = RwSignal::new(Vec::<Ballot>::new());
    Effect::new(move || {
        if is_open.get() && ballots.read_untracked().is_empty() {
            spawn_for(ballots, async move { ballots.set(api::ballots(variant).await.unwrap_or_default()) });
        }
    });
    let chosen = StoredValue::new(String::new());
    let choose = move |event: leptos::ev::Event| {
        let value = event_target_value(&event);
        let index = (js_sys::Math::random() * ballots.read().len() as f64) as usize;
        let drawn = ballots.read().get(index).filter(|_| value == RANDOM).map(|ballot| ballot.fen.clone());
        chosen.set_value(drawn.unwrap_or(value));
        fen.set(chosen.get_value());
    };
    // The FEN is cleared when this field goes away, unless the user has typed another.
    on_cleanup(move || {
        _ = fen.try_update(|fen| {
            if chosen.try_get_value().as_ref() == Some(&*fen) {
                fen.clear();
            }
        });
    });
    let option = move |Ballot { moves, fen: ballot_fen, .. }: Ballot| {
        view! { <option value=ballot_fen.clone() prop:selected=move || *fen.read() == ballot_fen>{moves}</option> }
    };
    let families = move || {
        let ballots = ballots.read();
        let is_first_of_family = |&(index, ballot): &(usize, &Ballot)| {
            ballots.iter().position(|other| other.family == ballot.family) == Some(index)
        };
        let group = |(_, first): (usize, &Ballot)| {
            let alike = ballots.iter().filter(|ballot| ballot.family == first.family);
            view! { <optgroup label=first.family.clone()>{alike.cloned().map(option).collect_view()}</optgroup> }
        };
        ballots.iter().enumerate().filter(is_first_of_family).map(group).collect_view()
    };
    let (label, none) = match variant {
        Variant::Checkers => ("Three-move ballot (unrated)", "None: play any opening"),
        Variant::Sacrifice | Variant::Chess => ("Level start", "None: the usual start"),
    };
    view! {
        <label class="field">
            {label}
            <select on:change=choose>
                <option value="" prop:selected=move || ballots.read().iter().all(|ballot| ballot.fen != *fen.read())>{none}</option>
                <option value=RANDOM disabled=move || ballots.read().is_empty()>"Draw one at random"</option>
                {live(families)}
            </select>
        </label>
    }
}
