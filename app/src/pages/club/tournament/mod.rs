//! A tournament's two pages: the one for its players and its organiser, and the wall for a projector.

mod organiser;
mod page;
mod pairings;
mod standings;
mod wall;

use leptos::prelude::*;
use leptos_meta::Title;
use leptos_router::hooks::use_params_map;
use model::{ApiError, ErrorKind, Subscription, System, Tournament, Update, clock_reading, counted};

use self::page::Overview;
use self::wall::Wall;
use super::boards::Boards;
use crate::api;
use crate::arena::connect;
use crate::flow::{Show, live};
use crate::resource::resource;
use crate::widgets::{ErrorPage, failed_page};

/// A tournament that is kept up to date over the WebSocket.
#[derive(Clone, Copy)]
struct Live {
    tournament: RwSignal<Tournament>,
    boards: Boards,
    is_online: RwSignal<bool>,
}

impl Live {
    fn id(self) -> String {
        self.tournament.read_untracked().id.clone()
    }

    /// One part of the tournament, which notifies only when that part changes.
    fn part<T: PartialEq + Send + Sync + 'static>(self, read: fn(&Tournament) -> T) -> Memo<T> {
        Memo::new(move |_| read(&self.tournament.read()))
    }
}

#[component]
pub fn TournamentPage() -> impl IntoView {
    load(false, |state| view! { <Overview state /> }.into_any())
}

#[component]
pub fn WallPage() -> impl IntoView {
    load(true, |state| view! { <Wall state /> }.into_any())
}

/// Loads the tournament at the address, follows it, and draws it with `draw`.
fn load(wants_boards: bool, draw: fn(Live) -> AnyView) -> impl IntoView {
    let parameters = use_params_map();
    let visits = RwSignal::new(0);
    let loaded = resource(
        move || (parameters.read().get("id").unwrap_or_default(), visits.get()),
        |(id, _)| api::tournament(id),
    );
    let page = move |loaded: Result<Tournament, ApiError>| match loaded {
        Ok(tournament) => untrack(|| follow(tournament, wants_boards, draw)),
        Err(error) => failed_page(error, move || *visits.write() += 1),
    };
    view! { <Transition>{live(move || loaded.get().map(page))}</Transition> }
}

fn follow(tournament: Tournament, boards: bool, draw: fn(Live) -> AnyView) -> AnyView {
    let title = format!("{}: Hoplite", tournament.name);
    let subscription =
        Subscription { tournament: Some(tournament.id.clone()), boards, ..Subscription::default() };
    let state =
        Live { tournament: RwSignal::new(tournament), boards: Boards::new(), is_online: RwSignal::new(true) };
    let is_deleted = RwSignal::new(false);
    connect(Memo::new(move |_| subscription.clone()), state.is_online, move |update| match update {
        Update::Tournament(latest) => state.tournament.set(*latest),
        Update::Boards(changed) => state.boards.receive(changed),
        Update::Error(error) if error.kind == ErrorKind::NotFound => is_deleted.set(true),
        _ => {}
    });
    let gone = || view! { <ErrorPage message="This tournament has been deleted." status=404 /> };
    view! { <Title text=title /><Show when=move || !is_deleted.get() fallback=gone>{draw(state)}</Show> }
        .into_any()
}

/// The tournament's kind and terms, such as "Swiss, 5 rounds · Checkers · 5+3".
fn describe(tournament: &Tournament) -> String {
    let settings = tournament.settings;
    let rounds = if settings.system == System::Swiss {
        format!(", {}", counted(tournament.total_rounds, "round"))
    } else {
        String::new()
    };
    format!("{}{rounds} · {}", settings.system.title(), settings.terms.summary())
}

/// How far the tournament has come, in one sentence.
fn progress(tournament: &Tournament) -> String {
    let round = tournament.rounds.len();
    let awaited = tournament
        .rounds
        .last()
        .into_iter()
        .flatten()
        .filter(|pairing| pairing.black.is_some() && pairing.result.is_none());
    match tournament.next_round_in {
        _ if tournament.is_over => "The tournament is over.".into(),
        _ if round == 0 => format!(
            "{} so far. The organiser starts the first round.",
            counted(tournament.standings.len(), "player")
        ),
        Some(seconds) => format!("Round {} starts in {}.", round + 1, clock_reading(seconds)),
        None if tournament.is_between_rounds() => {
            format!("Round {round} of {} is over.", tournament.total_rounds)
        }
        None => format!(
            "Round {round} of {}: {} to finish.",
            tournament.total_rounds,
            counted(awaited.count(), "game")
        ),
    }
}
