//! What the panel shows after a game: the rating change, and the buttons for a review, a rematch and
//! analysis.

use leptos::prelude::*;
use model::{Choices, Proposal, RatingChange, Snapshot};

use super::session::Session;
use crate::flow::{Show, live};
use crate::new_game::StartGameButton;
use crate::task::spawn_for;
use crate::{api, paths};

/// The rating change and the buttons, shown once the game is over.
#[component]
pub fn PostGame(session: Session) -> impl IntoView {
    let can_study = move || session.confirmed.with(|game| game.ply > 0 && game.allows_advice());
    view! {
        <Show when=move || session.confirmed.read().is_over()>
            <NewRating session />
            <div class="afterwards">
                {session.confirmed.read_untracked().occasion.as_ref().map(|occasion| match occasion.tournament() {
                    Some(tournament) => view! { <a class="button primary back" href=paths::tournament(&tournament.id)>"Back to the tournament"</a> },
                    None => view! { <a class="button back" href=paths::CLUB.to_owned()>"Back to the club"</a> },
                })}
                <Show when=can_study>
                    <a class="button" class:primary=session.confirmed.read_untracked().tournament().is_none() href=move || session.analysis_path().map(|path| path + "&review=1")>"Review game"</a>
                </Show>
                <Rematch session />
                <Show when=move || session.confirmed.read().can_play_on()>
                    <button type="button" class="button" on:click=move |_| session.play_on()>"Play on"</button>
                </Show>
                <Show when=can_study>
                    <a class="button" href=move || session.analysis_path()>"Analyse"</a>
                </Show>
            </div>
        </Show>
    }
}

/// The user's new rating, if the game was rated.
#[component]
fn NewRating(session: Session) -> impl IntoView {
    let game = session.confirmed.read_untracked();
    let is_in_club = game.occasion.is_some() && game.friends.is_some() && game.own_side().is_some();
    let counts_for_rating =
        (game.is_rated && game.is_host || is_in_club) && game.ply >= Snapshot::LEAST_RATED_PLIES;
    let id = game.id.clone().filter(|_| counts_for_rating);
    let variant = game.variant;
    let change = RwSignal::new(None);
    let show = move |RatingChange { before, after, .. }| {
        let step = format!("{}{}", if after < before { '−' } else { '+' }, after.abs_diff(before));
        let (address, label) = if is_in_club {
            (paths::CLUB.into(), "Your club rating ")
        } else {
            (paths::progress(variant), "Your rating ")
        };
        view! { <a href=address>{label}<b>{after}</b></a>" "<b class="step" class:down={after < before}>{step}</b> }
    };
    id.map(|id| {
        Effect::new(move || {
            let id = id.clone();
            spawn_for(change, async move { change.set(api::rating_change(id).await.ok().flatten()) });
        });
        view! { <p class="new-rating" aria-live="polite">{live(move || change.get().map(show))}</p> }
    })
}

/// The "Rematch" button, which swaps the colours. Against a friend it makes an offer, which they have to
/// accept.
#[component]
fn Rematch(session: Session) -> impl IntoView {
    let game = session.confirmed.read_untracked();
    if game.is_host {
        let choices = Choices::of(&game);
        // Odds stay with the engine when it changes colour, so they make a start of their own.
        let fen = choices.odds.is_none().then(|| game.start.frame.fen.clone());
        let choices = Choices { players: choices.players.swapped(), ..choices };
        return view! { <StartGameButton choices fen button_class="button">"Rematch"</StartGameButton> }
            .into_any();
    }
    let offer = move |_| {
        if session.may_offer(Proposal::Rematch) {
            session.propose(Proposal::Rematch);
        }
    };
    let is_waiting = move || (!session.may_offer(Proposal::Rematch)).then_some("true");
    let has_opponent = game.own_side().is_some() && game.open_seat().is_none() && game.tournament().is_none();
    has_opponent.then(|| view! { <button type="button" class="button" aria-disabled=is_waiting on:click=offer>"Rematch"</button> }).into_any()
}
