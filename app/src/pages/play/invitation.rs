//! A game that waits for a friend: the link for its creator, and the free seat for whoever follows it.

use engine::Color;
use leptos::prelude::*;

use super::session::Session;
use super::share::GameLink;
use crate::widgets::{NameField, is_hydrated};

/// Shows the game's creator the link to send, and shows a visitor the form that takes the open `seat`.
#[component]
pub fn Invitation(session: Session, seat: Color) -> impl IntoView {
    let game = session.confirmed.read_untracked();
    if !game.seats.is_empty() {
        return view! {
            <div class="invitation">
                <GameLink session label="Send this link to your friend" />
                <button type="button" class="button" on:click=move |_| session.abort()>"Cancel the invitation"</button>
            </div>
        }
        .into_any();
    }
    let host = game.names[!seat].clone().unwrap_or_else(|| "A friend".into());
    let clock = game.clock.map_or_else(|| "no clock".into(), |clock| clock.control.to_string());
    let terms = format!("{} · {clock} · you play {}", game.variant.title(), seat.title());
    let rule = game.variant.style().rule;
    let name = RwSignal::new(String::new());
    let is_hydrated = is_hydrated();
    let accept = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        session.join(name.get());
    };
    view! {
        <form class="invitation" method="dialog" on:submit=accept>
            <h2><bdi>{host}</bdi>" invites you to play"</h2>
            <p>{terms}</p>
            {rule.map(|rule| view! { <p class="caution">{rule}</p> })}
            <NameField name />
            <button type="submit" class="button primary" disabled=move || !is_hydrated.get()>"Accept and play"</button>
        </form>
    }
    .into_any()
}
