//! The page at `/tournament/ID`, for players, spectators and the organiser.

use engine::Color;
use leptos::prelude::*;
use model::{Attendance, Pairing, System, Tournament};

use super::organiser::{NextRound, OrganiserTools};
use super::pairings::{Pairings, RoundStart};
use super::standings::{Crosstable, Podium};
use super::{Live, describe, progress};
use crate::flow::{Show, live};
use crate::pages::club::forms::JoinForm;
use crate::pages::club::invitation::JoinCode;
use crate::widgets::{GuardedButton, OFFLINE, Requests, is_hydrated};
use crate::{api, paths};

#[component]
pub(super) fn Overview(state: Live) -> impl IntoView {
    let first = state.tournament.get_untracked();
    let requests = Requests::default();
    let is_over = state.part(|tournament| tournament.is_over);
    let has_begun = state.part(|tournament| !tournament.rounds.is_empty());
    let status = state.part(progress);
    let description = state.part(describe);
    let problem = state.part(|tournament| tournament.problem.clone());
    let format = first.settings.terms.variant.style().format;
    let download = move |extension: &str, label: String| {
        view! { <a href=format!("{}/{extension}", paths::tournament(&state.id())) download="">{label}</a> }
    };
    let is_hydrated = is_hydrated();
    view! {
        <main class="page club tournament" data-ready=move || is_hydrated.get().then_some("")>
            <header>
                <div>
                    <h1><bdi>{first.name.clone()}</bdi></h1>
                    <p class="aside">{live(move || description.get())}</p>
                </div>
                <a class="button" href=paths::wall(&first.id) target="_blank">"Open the wall"</a>
            </header>
            <Show when=move || !state.is_online.get()><p class="notice" role="alert">{OFFLINE}</p></Show>
            <div class="two-columns">
                <div>
                    <section class="card welcome">
                        <p class="stage" role="status">{live(move || status.get())}</p>
                        {live(move || problem.get().map(|problem| view! { <p class="caution">{problem}</p> }))}
                        <Show when=move || is_over.get() && has_begun.get()><Podium state /></Show>
                        {first.is_organiser.then(|| view! { <NextRound state requests /> })}
                        <OwnEntry state requests />
                        {requests.notice()}
                    </section>
                    <Show when=has_begun><Pairings state /></Show>
                    <Crosstable state />
                </div>
                <div>
                    <Show when=move || !is_over.get()>
                        <section class="card"><h2>"Scan to join"</h2><JoinCode tournament=state.id() /></section>
                    </Show>
                    {first.is_organiser.then(|| view! { <OrganiserTools state /> })}
                    <Show when=has_begun>
                        <section class="card">
                            <h2>"Download"</h2>
                            {download(&format.to_lowercase(), format!("All the games, as {format}"))}
                            {download("csv", "The crosstable, as CSV".into())}
                        </section>
                    </Show>
                </div>
            </div>
        </main>
    }
}

/// What the user's part in the tournament is, which decides what they are offered.
#[derive(Clone, PartialEq)]
enum Part {
    MayJoin,
    Playing(model::GameId),
    /// The user plays on a real board.
    Seated {
        board: usize,
        color: Color,
        opponent: String,
    },
    /// `this_round` says why the user has no game in a round that is being played.
    Waiting {
        name: String,
        attendance: Attendance,
        this_round: &'static str,
    },
    Nothing,
}

fn part_of(tournament: &Tournament) -> Part {
    let entry = tournament.standings.iter().find(|entry| Some(&entry.name) == tournament.my_name.as_ref());
    let round = tournament.rounds.last().into_iter().flatten().filter(|_| !tournament.is_between_rounds());
    let pairing = round.zip(1..).find(|(pairing, _)| tournament.is_mine(pairing));
    if let Some((Pairing { white, black: Some(black), game: None, result: None, .. }, board)) = pairing {
        let is_white = Some(white) == tournament.my_name.as_ref();
        let (color, opponent) = if is_white { (Color::White, black) } else { (Color::Black, white) };
        return Part::Seated { board, color, opponent: opponent.clone() };
    }
    match (entry, &tournament.my_game) {
        (_, Some(game)) => Part::Playing(game.clone()),
        _ if !tournament.takes_entries => Part::Nothing,
        (Some(entry), _) if tournament.is_in_last_round && entry.attendance == Attendance::Playing => {
            Part::Nothing
        }
        (None, _) => Part::MayJoin,
        (Some(entry), _) => {
            let this_round = match pairing {
                None if !tournament.is_between_rounds() => "You are not playing in this round. ",
                Some((Pairing { black: None, .. }, _)) => "You have a bye in this round. ",
                _ => "",
            };
            Part::Waiting { name: entry.name.clone(), attendance: entry.attendance, this_round }
        }
    }
}

/// Joining the tournament, going to one's game, sitting out and withdrawing.
#[component]
fn OwnEntry(state: Live, requests: Requests) -> impl IntoView {
    let part = state.part(part_of);
    let settings = state.tournament.read_untracked().settings;
    let question = match settings.system {
        System::Swiss => "Leave the tournament?",
        System::RoundRobin => "Leave? It ends if only your games are left.",
    };
    let attend = move |attendance| requests.send(api::set_attendance(state.id(), attendance, None));
    let button = move |label: &'static str, attendance: Attendance| {
        view! { <button type="button" class="button" on:click=move |_| attend(attendance)>{label}</button> }
    };
    live(move || {
        match part.get() {
        Part::Nothing => ().into_any(),
        Part::MayJoin => {
            let join = move |name| requests.send(api::join_tournament(state.id(), Some(name)));
            let rule = settings.terms.variant.style().rule.map(|rule| view! { <p class="caution">{rule}</p> });
            view! { {rule}<JoinForm label="Join" requests on_join=join /> }.into_any()
        }
        Part::Seated { board, color, opponent } => view! {
            <p class="stage">{format!("Board {board}: you play {} against ", color.title())}<bdi>{opponent}</bdi>"."</p>
            <RoundStart state />
        }
        .into_any(),
        Part::Playing(game) => {
            view! { <a class="button primary" href=paths::game(&game)>"Go to your game"</a> }.into_any()
        }
        Part::Waiting { name, attendance, this_round } => {
            let words = match attendance {
                Attendance::Playing if settings.over_the_board => "Your next opponent will be shown here.",
                Attendance::Playing => "Your board opens by itself when a round starts.",
                Attendance::SittingOut => "You are sitting out the next round.",
                Attendance::Withdrawn => "You have withdrawn.",
            };
            let other_choice = match attendance {
                Attendance::Playing => button("Sit out a round", Attendance::SittingOut),
                Attendance::SittingOut | Attendance::Withdrawn => {
                    button("Play the next round", Attendance::Playing)
                }
            };
            view! {
                <p>"You are "<b><bdi>{name}</bdi></b>". "{this_round}{words}</p>
                <div class="buttons">
                    {other_choice}
                    {(attendance != Attendance::Withdrawn).then(|| view! {
                        <GuardedButton label="Withdraw" question answer="Yes, withdraw" on_confirm=move || attend(Attendance::Withdrawn) />
                    })}
                </div>
            }
            .into_any()
        }
    }
    })
}
