//! The page for a projector: every board of the round with its clocks, the standings, and the QR code.

use leptos::prelude::*;
use model::{Pairing, Tournament};

use super::pairings::{RoundStart, players};
use super::standings::{Podium, table};
use super::{Live, describe, progress};
use crate::flow::{For, Show, live};
use crate::pages::club::invitation::JoinCode;
use crate::paths;
use crate::widgets::is_hydrated;

/// What fills the large part of the wall.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Invitation,
    Boards,
    Podium,
}

fn stage(tournament: &Tournament) -> Stage {
    if tournament.rounds.is_empty() {
        Stage::Invitation
    } else if tournament.is_over {
        Stage::Podium
    } else {
        Stage::Boards
    }
}

#[component]
pub(super) fn Wall(state: Live) -> impl IntoView {
    let first = state.tournament.get_untracked();
    let stage = state.part(stage);
    let status = state.part(progress);
    let players = state.part(|tournament| tournament.standings.len().max(1));
    let description = state.part(describe);
    let byes = state.part(|tournament| {
        let byes = tournament.rounds.last()?.iter().filter(|pairing| pairing.black.is_none());
        let names = Vec::from_iter(byes.map(|pairing| pairing.white.as_str())).join(", ");
        (!names.is_empty() && !tournament.is_between_rounds()).then_some(names)
    });
    let content = move || match stage.get() {
        Stage::Invitation => {
            view! { <div class="centrepiece"><h2>"Scan to join"</h2><JoinCode tournament=state.id() /></div> }
                .into_any()
        }
        Stage::Boards => view! { <Round state /> }.into_any(),
        Stage::Podium => view! { <div class="centrepiece"><Podium state /></div> }.into_any(),
    };
    let is_hydrated = is_hydrated();
    view! {
        <main class="wall" data-ready=move || is_hydrated.get().then_some("")>
            <section aria-label="Boards">{live(content)}</section>
            <div class="card">
                <header>
                    <h1><a href=paths::tournament(&first.id)><bdi>{first.name.clone()}</bdi></a></h1>
                    <p class="aside">{live(move || description.get())}</p>
                </header>
                <p class="stage" role="status">{live(move || if state.is_online.get() { status.get() } else { "Reconnecting…".into() })}</p>
                <div class="scrolls" tabindex="0" role="group" aria-label="Standings" style=move || format!("--players:{}", players.get())><div class="rolls">{table(state, false)}</div></div>
                {live(move || byes.get().map(|names| view! { <p>"Bye: "<b>{names}</b></p> }))}
                <Show when=move || stage.get() == Stage::Boards><JoinCode tournament=state.id() /></Show>
            </div>
        </main>
    }
}

/// The columns in which `boards` are largest, on a screen of the usual shape beside the standings.
fn columns_for(boards: usize) -> usize {
    /// The room for the boards is this many times as wide as it is high, and a board with its names this many
    /// times as high as it is wide.
    const ROOM: f64 = 1.35;
    const CELL: f64 = 1.22;
    let size = |columns: usize| (ROOM / columns as f64).min(1.0 / CELL / boards.div_ceil(columns) as f64);
    (1..=boards).max_by(|&one, &other| size(one).total_cmp(&size(other)).then(other.cmp(&one))).unwrap_or(1)
}

/// The current round's games. A game on a real board shows its players, so that they can find their places.
#[component]
fn Round(state: Live) -> impl IntoView {
    let variant = state.tournament.read_untracked().settings.terms.variant;
    let games = state.part(|tournament| {
        let numbered = tournament.rounds.last().into_iter().flatten().cloned().zip(1..);
        Vec::from_iter(numbered.filter(|(pairing, _): &(Pairing, usize)| pairing.black.is_some()))
    });
    let game = move |(pairing, board): (Pairing, usize)| {
        match &pairing.game {
        Some(id) => state.boards.view(id, Some(board), pairing.result).into_any(),
        None => view! { <div class="mini real card"><small>"Board "{board}</small>{players(&pairing, variant)}<b>{pairing.result.map(|result| result.score(variant))}</b></div> }.into_any(),
    }
    };
    // Players on real boards have to set up the round's start themselves.
    let shows_start = state.part(|tournament| {
        let mut round = tournament.rounds.last().into_iter().flatten();
        !tournament.starts.is_empty()
            && round.any(|pairing| pairing.black.is_some() && pairing.game.is_none())
    });
    let layout = move || {
        let cells = games.read().len() + usize::from(shows_start.get());
        let columns = columns_for(cells);
        format!("--columns:{columns};--rows:{}", cells.div_ceil(columns).max(1))
    };
    view! {
        <div class="minis" style=layout>
            <Show when=shows_start><RoundStart state /></Show>
            <For each=move || games.get() key=|(pairing, board)| (*board, pairing.white.clone(), pairing.black.clone(), pairing.result.map(|result| result as u8)) children=game />
        </div>
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_boards_fill_the_wall() {
        assert_eq!([0, 1, 2, 4, 6, 12, 64].map(super::columns_for), [1, 1, 2, 2, 3, 4, 11]);
    }
}
