//! What only the organiser can do: start a round, look after the players, and end or delete the tournament.

use leptos::prelude::*;
use leptos_router::hooks::use_navigate;
use model::{Attendance, Player, System, TournamentSettings};

use super::Live;
use crate::flow::{For, Show, live};
use crate::task::on_change;
use crate::widgets::{GuardedButton, Requests, bind_text, on_submit};
use crate::{api, paths};

const ATTENDANCES: [(Attendance, &str); 3] = [
    (Attendance::Playing, "Plays"),
    (Attendance::SittingOut, "Sits out"),
    (Attendance::Withdrawn, "Withdrawn"),
];

/// The button that starts the next round, while one can be started.
#[component]
pub(super) fn NextRound(state: Live, requests: Requests) -> impl IntoView {
    let next = state.part(|tournament| {
        (tournament.is_between_rounds() && !tournament.is_in_last_round)
            .then_some(tournament.rounds.len() + 1)
    });
    live(move || {
        next.get().map(|round| view! {
            <button type="button" class="button primary" aria-busy=move || requests.busy() on:click=move |_| requests.send(api::next_round(state.id()))>
                {format!("Start round {round}")}
            </button>
        })
    })
}

#[component]
pub(super) fn OrganiserTools(state: Live) -> impl IntoView {
    let requests = Requests::default();
    let has_round_left = state.part(|tournament| !tournament.is_in_last_round);
    let takes_entries = state.part(|tournament| tournament.takes_entries);
    let settings = state.tournament.read_untracked().settings;
    let has_begun = state.part(|tournament| !tournament.rounds.is_empty());
    let players = state.part(|tournament| {
        let people = tournament.standings.iter().filter(|entry| !entry.is_engine);
        Vec::from_iter(people.map(|entry| (entry.name.clone(), entry.attendance)))
    });
    let name = RwSignal::new(String::new());
    let addition = Requests::default();
    on_change(move || (has_begun.get(), name.get()), move |_, _| addition.clear());
    let add = move || {
        addition.send(async move {
            api::add_player(state.id(), name.get()).await.map(|_| name.set(String::new()))
        });
    };
    let row = move |(name, attendance): (String, Attendance)| {
        let player = name.clone();
        let choose = move |event| {
            if let Some(&(chosen, _)) =
                ATTENDANCES.iter().find(|(_, text)| *text == event_target_value(&event))
            {
                requests.send(api::set_attendance(state.id(), chosen, Some(player.clone())));
            }
        };
        view! {
            <li>
                <bdi class="name">{name.clone()}</bdi>
                <select aria-label=format!("{name} in the next round") on:change=choose>
                    {ATTENDANCES.map(|(own, text)| view! { <option selected=own == attendance>{text}</option> })}
                </select>
            </li>
        }
    };
    let navigate = StoredValue::new(use_navigate());
    let delete = move || {
        let navigate = navigate.get_value();
        requests.send(async move {
            api::delete_tournament(state.id()).await.map(|()| navigate(paths::CLUB, Default::default()))
        });
    };
    view! {
        <section class="card" aria-label="Organiser">
            <h2>"For the organiser"</h2>
            <Show when=move || settings.system == System::Swiss && !has_begun.get()>
                <label class="field">
                    "Number of rounds"
                    <select on:change=move |event| requests.send(api::set_rounds(state.id(), event_target_value(&event).parse().unwrap_or(0)))>
                        {TournamentSettings::ROUNDS.map(|rounds| view! { <option selected=rounds == settings.rounds>{rounds}</option> }).collect_view()}
                    </select>
                </label>
            </Show>
            <Show when=takes_entries>
                <form class="join" method="dialog" on:submit=on_submit(add)>
                    <label class="field">
                        "A player with no phone"
                        <input type="text" required maxlength=Player::MAX_NAME_LETTERS node_ref=bind_text(name) />
                    </label>
                    <button type="submit" class="button">"Add"</button>
                </form>
                {addition.notice()}
                <details>
                    <summary>"Who plays the next round"</summary>
                    <ul class="rows"><For each=move || players.get() key=|(name, attendance)| (name.clone(), *attendance as u8) children=row /></ul>
                </details>
            </Show>
            <div class="buttons">
                <Show when=move || has_round_left.get() && has_begun.get()>
                    <GuardedButton label="End early" question="Make this the last round?" answer="Yes, end" on_confirm=move || requests.send(api::end_tournament(state.id())) />
                </Show>
                <GuardedButton label="Delete" question="Delete it for everyone?" answer="Yes, delete" on_confirm=delete />
            </div>
            {requests.notice()}
        </section>
    }
}
