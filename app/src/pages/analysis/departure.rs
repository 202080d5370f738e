//! The review's note on where the game left the user's repertoire.

use leptos::prelude::*;
use model::Departure;

use super::state::AnalysisState;
use crate::flow::live;
use crate::task::spawn_for;
use crate::widgets::Requests;
use crate::{api, paths};

/// It shows nothing unless the user practises a study that covers the game's start.
#[component]
pub fn DepartureNote(state: AnalysisState) -> impl IntoView {
    let departure = RwSignal::new(None::<Departure>);
    let is_added = RwSignal::new(false);
    let requests = Requests::default();
    Effect::new(move || {
        spawn_for(departure, async move { departure.set(api::departure(state.id()).await.ok().flatten()) });
    });
    let add =
        move |_| requests.send(async move { api::add_line(state.id()).await.map(|()| is_added.set(true)) });
    let note = move |Departure { ply, text, study, study_name, chapter, addition }| {
        let offer = addition.map(|line| {
            if is_added.get() {
                view! { <span role="status">{format!("Added {line}.")}</span> }.into_any()
            } else {
                view! { <button type="button" class="button" on:click=add>{format!("Add {line}")}</button> }
                    .into_any()
            }
        });
        view! {
            <div class="caution departure">
                <p>{text}" "<a href=paths::chapter(&study, &chapter)><bdi>{study_name}</bdi></a></p>
                <button type="button" class="button" on:click=move |_| state.go_to_ply(ply + 1)>"Show"</button>
                {offer}
                {requests.notice()}
            </div>
        }
    };
    live(move || departure.get().map(note))
}
