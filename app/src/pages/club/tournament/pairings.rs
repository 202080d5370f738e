//! One round's pairings and results. The organiser enters and corrects results here.

use engine::Color;
use leptos::prelude::*;
use model::{GameResult, Pairing, System, Variant, points_text};

use super::Live;
use crate::board::small_board;
use crate::flow::{For, live};
use crate::widgets::{Icon, Requests, Tool};
use crate::{api, paths};

const RESULTS: [(GameResult, &str); 6] = [
    (GameResult::WhiteWon, "White won"),
    (GameResult::Drawn, "Draw"),
    (GameResult::BlackWon, "Black won"),
    (GameResult::BlackForfeited, "Black absent"),
    (GameResult::WhiteForfeited, "White absent"),
    (GameResult::BothForfeited, "Both absent"),
];

const SWISS_RULES: &str = "Nobody meets twice. Players meet others with the same points, which are shown beside their \
    names, or else with the nearest points. Among those, the top half by rating meets the bottom half, and colours \
    even out and alternate. With an odd number, the lowest-ranked player who has not had a free point gets a bye, worth a win. \
    In a small field, a pairing may differ so that the later rounds can still be paired.";
const ROUND_ROBIN_RULES: &str = "Everyone meets everyone once, by a Berger table. A game that someone sits out is \
    played in a later round, and so are a latecomer's games. A round off scores nothing.";

#[component]
pub(super) fn Pairings(state: Live) -> impl IntoView {
    let settings = state.tournament.read_untracked().settings;
    let requests = Requests::default();
    let latest = state.part(|tournament| tournament.rounds.len());
    // The earlier round that the user has gone back to.
    let browsed = RwSignal::new(None::<usize>);
    let round = Memo::new(move |_| browsed.get().unwrap_or(latest.get()));
    let go_to = move |wanted: usize| browsed.set((wanted < latest.get()).then_some(wanted));
    let rows = move || {
        let pairings =
            state.tournament.read().rounds.get(round.get().wrapping_sub(1)).cloned().unwrap_or_default();
        Vec::from_iter(pairings.into_iter().zip(1..).map(|(pairing, board)| (round.get(), board, pairing)))
    };
    let start = move || {
        let moves = state.tournament.read().starts.get(round.get().wrapping_sub(1)).cloned();
        moves.map(|moves| view! { <p class="aside">"Every game starts after "{moves}"."</p> })
    };
    view! {
        <section class="card" aria-label="Pairings">
            <header data-repeats="">
                <h2>"Round "{live(move || round.get())}</h2>
                <Tool icon=Icon::Previous label="Earlier round" action=move || go_to(round.get() - 1) enabled=move || { round.get() > 1 } />
                <Tool icon=Icon::Next label="Later round" action=move || go_to(round.get() + 1) enabled=move || round.get() < latest.get() />
            </header>
            {live(start)}
            {requests.notice()}
            <ol class="rows pairings scrolls" tabindex="0" aria-label="Boards">
                <For
                    each=rows
                    key=|(round, board, pairing)| (*round, *board, pairing.white.clone(), pairing.black.clone(), pairing.result.map(|result| result as u8))
                    children=move |(round, board, pairing)| row(state, requests, round, board, pairing)
                />
            </ol>
            <details>
                <summary>"How players are paired"</summary>
                <p class="aside">{if settings.system == System::Swiss { SWISS_RULES } else { ROUND_ROBIN_RULES }}</p>
            </details>
        </section>
    }
}

/// The position in which the current round's games begin, if it is not the usual start.
#[component]
pub(super) fn RoundStart(state: Live) -> impl IntoView {
    let bottom = state.tournament.read_untracked().settings.terms.variant.style().first_mover;
    let start =
        state.part(|tournament| Some((tournament.starts.last()?.clone(), tournament.start_pieces.clone())));
    live(move || {
        start.get().map(|(moves, pieces)| {
            view! {
                <figure class="mini round-start">
                    <span class="mini-board">{small_board(&pieces, &[], bottom)}</span>
                    <figcaption>"Start after "<b>{moves}</b></figcaption>
                </figure>
            }
        })
    })
}

/// A pairing's players, one above the other, with the side that moves first on top.
pub(super) fn players(pairing: &Pairing, variant: Variant) -> impl IntoView + use<> {
    let player = |color: Color| {
        let name = if color == Color::White { Some(pairing.white.clone()) } else { pairing.black.clone() };
        name.map(|name| view! {
            <span class="side" class:alone=pairing.black.is_none() data-color=color.name()>
                <b class:winner=pairing.result.and_then(GameResult::winner) == Some(color)><bdi>{name}</bdi></b>
                " "<small title="Points before this round">{format!("({})", points_text(pairing.points[color]))}</small>
            </span>
        })
    };
    view! { <span class="name">{variant.sides().map(player)}</span> }
}

/// A pairing's result, or what stands in its place.
fn result_text(pairing: &Pairing, variant: Variant) -> String {
    match pairing.result {
        Some(result) => result.score(variant),
        None if pairing.black.is_none() => "Bye".into(),
        None if pairing.game.is_some() => "Watch".into(),
        None => "On a real board".into(),
    }
}

#[expect(clippy::needless_pass_by_value, reason = "it draws an item of a list")]
fn row(state: Live, requests: Requests, round: usize, board: usize, pairing: Pairing) -> impl IntoView {
    let tournament = state.tournament.read_untracked();
    let variant = tournament.settings.terms.variant;
    let is_mine = tournament.is_mine(&pairing);
    let text = result_text(&pairing, variant);
    let result = match &pairing.game {
        Some(game) => view! { <a class="result" href=paths::game(game)>{text}</a> }.into_any(),
        None => view! { <span class="result">{text}</span> }.into_any(),
    };
    let enter = move |event| {
        let list = event_target::<web_sys::HtmlInputElement>(&event);
        if let Some(&(result, _)) = RESULTS.iter().find(|(_, text)| *text == list.value()) {
            requests.send(api::set_result(state.id(), round, board, result));
        }
        // The list is a menu. The result beside it shows what the server has stored.
        list.set_value("");
    };
    let menu = (tournament.is_organiser && pairing.black.is_some()).then(|| {
        view! {
            <select aria-label=format!("Result of board {board}") on:change=enter>
                <option value="">{if pairing.result.is_some() { "Change" } else { "Enter" }}</option>
                {RESULTS.map(|(_, text)| view! { <option>{text}</option> })}
            </select>
        }
    });
    view! { <li class:mine=is_mine><span class="place">{board}</span>{players(&pairing, variant)}{result}{menu}</li> }
}
