//! Choosing the engine's character, and the odds that it gives.

use engine::Color;
use engine::search::Level;
use leptos::prelude::*;
use model::{Odds, Player};

use super::form::Form;
use crate::flow::live;
use crate::widgets::Character;

/// The characters' portraits as radio buttons, with a line on the chosen one. `side` is given if two engines play.
#[component]
pub fn OpponentChoice(form: Form, side: Option<Color>, player: RwSignal<Player>) -> impl IntoView {
    let legend = side.map_or("Opponent".into(), |side| format!("{}'s engine", side.title()));
    let group = StoredValue::new(legend.clone());
    let option = move |option: Player| {
        Character::of(option).map(|character| view! {
            <label>
                <input
                    type="radio"
                    name=group.get_value()
                    aria-label=character.title()
                    title=character.title()
                    prop:checked=move || player.get() == option
                    on:change=move |_| player.set(option)
                />
                {character.portrait()}
                <small aria-hidden="true">{option.level().map_or("Match".into(), |level| level.number().to_string())}</small>
            </label>
        })
    };
    let describe = |Character { name, strength, description, .. }| {
        view! { <b>{name}</b>" · "{strength}<br />{description} }
    };
    view! {
        <fieldset class="characters">
            <legend>{legend}</legend>
            <div>
                {Level::all().map(Player::Level).map(option).collect_view()}
                {live(move || form.matched_rating.get().map(Player::Matched).map(option))}
            </div>
            <p class="aside">{live(move || Character::of(player.get()).map(describe))}</p>
        </fieldset>
    }
}

/// A drop-down list of the pieces that the engine can start without. Odds need the usual start.
#[component]
pub fn OddsChoice(form: Form) -> impl IntoView {
    let has_other_start = move || form.start_fen().is_some();
    let shown = move || form.odds.get().filter(|_| !has_other_start());
    let choose =
        move |value: String| form.odds.set(Odds::ALL.into_iter().find(|odds| odds.to_string() == value));
    let option = move |odds: Odds| {
        view! { <option value=odds.to_string() prop:selected=move || shown() == Some(odds)>{format!("Gives a {odds}")}</option> }
    };
    view! {
        <label class="field">
            "Engine odds"
            <select disabled=has_other_start on:change=move |event| choose(event_target_value(&event))>
                <option value="" prop:selected=move || shown().is_none()>"None"</option>
                {Odds::ALL.map(option).collect_view()}
            </select>
        </label>
    }
}
