//! The choice of a three-move ballot. It fills in the FEN, so a restart or a rematch begins from the same one.

use leptos::prelude::*;
use model::{Ballot, Variant};

use crate::api;
use crate::flow::For;
use crate::task::spawn_for;

const BY_LOT: &str = "lot";

#[component]
pub fn BallotChoice(variant: Variant, fen: RwSignal<String>) -> impl IntoView {
    let ballots = RwSignal::new(Vec::<Ballot>::new());
    Effect::new(move || {
        spawn_for(ballots, async move { ballots.set(api::ballots(variant).await.unwrap_or_default()) });
    });
    let chosen = StoredValue::new(String::new());
    let choose = move |event: leptos::ev::Event| {
        let value = event_target_value(&event);
        let place = (js_sys::Math::random() * ballots.read().len() as f64) as usize;
        let drawn = ballots.read().get(place).filter(|_| value == BY_LOT).map(|ballot| ballot.fen.clone());
        chosen.set_value(drawn.unwrap_or(value));
        fen.set(chosen.get_value());
    };
    on_cleanup(move || {
        _ = fen.try_update(|fen| (Some(&*fen) == chosen.try_get_value().as_ref()).then(|| fen.clear()));
    });
    let option = move |Ballot { family, moves, fen: own, .. }: Ballot| {
        view! { <option value=own.clone() prop:selected=move || *fen.read() == own>{format!("{family}: {moves}")}</option> }
    };
    view! {
        <label class="field">
            "Three-move ballot (unrated)"
            <select on:change=choose>
                <option value="" prop:selected=move || ballots.read().iter().all(|ballot| ballot.fen != *fen.read())>"None: go as you please"</option>
                <option value=BY_LOT disabled=move || ballots.read().is_empty()>"Draw one at random"</option>
                <For each=move || ballots.get() key=|ballot| ballot.fen.clone() children=option />
            </select>
        </label>
    }
}
