//! The club's own page, `/club`: who is here, the challenges, the tournaments and the live games.

use leptos::prelude::*;
use leptos_meta::Title;
use leptos_router::hooks::use_query_map;
use model::{ApiError, Club, Member, MemberId, Subscription, Tournament, TournamentSummary, Update, counted};

use super::boards::Boards;
use super::challenges::{ChallengeDialog, Challenger, Challenges};
use super::forms::JoinForm;
use super::invitation::JoinCode;
use super::leaderboard::Leaderboard;
use super::member_card::{MemberCard, MemberDialog};
use super::new_tournament::NewTournament;
use crate::address::Address;
use crate::arena::connect;
use crate::flow::{For, Show, live};
use crate::resource::resource;
use crate::widgets::{OFFLINE, Requests, failed_page, is_hydrated};
use crate::{api, paths};

#[component]
pub fn ClubPage() -> impl IntoView {
    let visits = RwSignal::new(0);
    let loaded = resource(move || visits.get(), |_| api::club());
    let page = move |loaded: Result<Club, ApiError>| match loaded {
        Ok(club) => view! { <Lobby club=RwSignal::new(club) /> }.into_any(),
        Err(error) => failed_page(error, move || *visits.write() += 1),
    };
    view! {
        <Title text="The club: Hoplite" />
        <Transition>{live(move || loaded.get().map(page))}</Transition>
    }
}

#[component]
fn Lobby(club: RwSignal<Club>) -> impl IntoView {
    let boards = Boards::new();
    let is_online = RwSignal::new(true);
    connect(
        Memo::new(|_| Subscription { club: true, boards: true, ..Subscription::default() }),
        is_online,
        move |update| match update {
            Update::Club(latest) => club.set(*latest),
            Update::Boards(changed) => boards.receive(changed),
            _ => {}
        },
    );
    let requests = Requests::default();
    take_back_seat(requests);
    let card = MemberCard::new(club);
    let challenger = Challenger::default();
    let is_owner = club.read_untracked().is_owner;
    let is_member = Memo::new(move |_| club.read().me.is_some());
    let may_look = Memo::new(move |_| is_owner || is_member.get() || !club.read().is_closed);
    let games = Memo::new(move |_| {
        Vec::from_iter(club.get().games.into_iter().rev().take(Tournament::MAX_PLAYERS / 2))
    });
    let is_hydrated = is_hydrated();
    view! {
        <main class="page club" data-ready=move || is_hydrated.get().then_some("")>
            <header>
                <h1>"The club"</h1>
                <div class="buttons">
                    <Show when=is_member>
                        <button type="button" class="button primary" on:click=move |_| challenger.open(None)>"Challenge anyone"</button>
                    </Show>
                    <Show when=move || is_owner || is_member.get()><NewTournament /></Show>
                </div>
            </header>
            <Show when=move || !is_online.get()><p class="notice" role="alert">{OFFLINE}</p></Show>
            {requests.notice()}
            <Show when=may_look fallback=|| view! { <p class="empty card">"The club is closed to newcomers. Ask its host to open it."</p> }>
                <div class="two-columns">
                    <div>
                        <Show when=move || !is_member.get()>
                            <section class="card welcome">
                                <h2>"Join in"</h2>
                                <p class="aside">"Type a name, and you can challenge people and enter tournaments. You need no account."</p>
                                <JoinForm label="Join the club" requests on_join=move |name| requests.send(api::join_club(name)) />
                            </section>
                        </Show>
                        <Challenges club />
                        <Tournaments club />
                        <People club card challenger />
                        <Show when=move || !games.read().is_empty()>
                            <section class="card">
                                <h2>"Live games"</h2>
                                <div class="minis"><For each=move || games.get() key=Clone::clone children=move |id| boards.view(&id, None, None) /></div>
                            </section>
                        </Show>
                    </div>
                    <div>
                        <section class="card" class:hosts=is_owner>
                            <h2>"Scan to join"</h2>
                            <JoinCode />
                            {is_owner.then(|| view! {
                                <label class="switch">
                                    "Closed to newcomers"
                                    <input type="checkbox" prop:checked=move || club.read().is_closed on:change=move |event| requests.send(api::close_club(event_target_checked(&event))) />
                                </label>
                            })}
                        </section>
                        <Leaderboard club card />
                    </div>
                </div>
            </Show>
            <MemberDialog card challenger />
            <ChallengeDialog challenger />
        </main>
    }
}

/// Makes this browser the member whom the address's `seat` names, and takes that secret out of the address.
fn take_back_seat(requests: Requests) {
    let query = use_query_map();
    let address = Address::of_this_page();
    Effect::new(move || {
        if let Some(secret) = query.read_untracked().get("seat") {
            address.replace(paths::CLUB.into());
            requests.send(api::take_back_seat(secret));
        }
    });
}

#[component]
fn Tournaments(club: RwSignal<Club>) -> impl IntoView {
    let tournaments = Memo::new(move |_| club.read().tournaments.clone());
    let row = |TournamentSummary { id, name, settings, players, round, is_over, has_joined }| {
        let stage = match round {
            _ if is_over => "Finished".into(),
            0 if has_joined => "You have joined".into(),
            0 => "Open to join".into(),
            _ => format!("Round {round}"),
        };
        view! {
            <li>
                <a class="name" href=paths::tournament(&id)>
                    <bdi>{name}</bdi>
                    <small>{format!("{} · {} · {}", settings.system.title(), settings.terms.summary(), counted(players, "player"))}</small>
                </a>
                <span class="tag" class:live=!is_over>{stage}</span>
            </li>
        }
    };
    view! {
        <Show when=move || !tournaments.read().is_empty()>
            <section class="card">
                <h2>"Tournaments"</h2>
                <ul class="rows">{live(move || tournaments.get().into_iter().map(row).collect_view())}</ul>
            </section>
        </Show>
    }
}

/// The members who are here, and behind a disclosure those who are not.
#[component]
fn People(club: RwSignal<Club>, card: MemberCard, challenger: Challenger) -> impl IntoView {
    let members = move |is_here: bool| {
        Memo::new(move |_| {
            let club = club.read();
            Vec::from_iter(
                club.members
                    .iter()
                    .filter(|member| member.is_here == is_here)
                    .map(|member| (member.clone(), club.me)),
            )
        })
    };
    let (here, away) = (members(true), members(false));
    let row = move |(member, me): (Member, Option<MemberId>)| {
        let Member { id, name, is_here, game, .. } = member;
        let action = match game {
            Some(game) => view! { <a class="button" href=paths::game(&game) aria-label=format!("Watch {name}")>"Watch"</a> }.into_any(),
            None if is_here && me.is_some_and(|me| me != id) => {
                let opponent = (id, name.clone());
                view! {
                    <button type="button" class="button" aria-label=format!("Challenge {name}") on:click=move |_| challenger.open(Some(opponent.clone()))>"Challenge"</button>
                }
                .into_any()
            }
            None => (me == Some(id)).then(|| view! { <span class="tag">"You"</span> }).into_any(),
        };
        view! {
            <li>
                <button type="button" class="name" class:here=is_here on:click=move |_| card.open(id)><bdi>{name}</bdi></button>
                {action}
            </li>
        }
    };
    let list = move |members: Memo<Vec<(Member, Option<MemberId>)>>| {
        view! {
            <ul class="rows people">
                <For each=move || members.get() key=|(member, me)| (member.id, member.name.clone(), member.game.clone(), *me) children=row />
            </ul>
        }
    };
    view! {
        <section class="card" aria-label="People">
            <h2>"Here now"</h2>
            {list(here)}
            <Show when=move || here.read().is_empty()><p class="aside">"Nobody is here yet."</p></Show>
            <Show when=move || !away.read().is_empty()>
                <details>
                    <summary>{live(move || format!("{} away", counted(away.read().len(), "member")))}</summary>
                    {list(away)}
                </details>
            </Show>
        </section>
    }
}
