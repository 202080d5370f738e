//! The prompts in a game between friends: offers, an opponent who has left, and the rematch.

use leptos::prelude::*;
use leptos_router::hooks::use_navigate;
use model::{OpenOffer, Proposal};

use super::session::Session;
use crate::flow::{For, Show, live};
use crate::paths;
use crate::sound::Sounds;
use crate::task::on_change;

/// The countdown to a claim shows only for this last part of the wait, so that a reload causes no warning.
const COUNTDOWN_MILLIS: u32 = 37_000;

/// All the prompts that apply at the moment. This component also opens the rematch once both have agreed to
/// it.
#[component]
pub fn FriendPrompts(session: Session) -> impl IntoView {
    let friends = Memo::new(move |_| session.confirmed.read().friends.clone());
    let offers = Memo::new(move |_| {
        friends.read().iter().flat_map(|friends| friends.offers.clone()).collect::<Vec<_>>()
    });
    let declined = Memo::new(move |_| {
        friends.read().as_ref()?.declined.filter(|offer| session.own_side() == Some(offer.by))
    });
    let is_abandoned = Memo::new(move |_| {
        let friends = friends.get()?;
        let own = session.own_side()?;
        Some(friends.can_abort && !friends.present[!own] && session.confirmed.read().open_seat().is_none())
    });
    let can_take_seat = move || friends.read().as_ref().is_some_and(|friends| friends.can_take_seat);
    let can_call_off = Memo::new(move |_| {
        let wait = friends.read().as_ref().and_then(|friends| friends.abort_in_millis);
        wait.is_some_and(|millis| millis <= session.snapshot_age.get()) && session.is_online.get()
    });
    let rematch = Memo::new(move |_| friends.read().as_ref()?.rematch.clone());
    let claim_in = Memo::new(move |_| {
        let millis = friends.read().as_ref()?.claim_in_millis?.saturating_sub(session.snapshot_age.get());
        (millis <= COUNTDOWN_MILLIS && session.is_online.get()).then_some(millis.div_ceil(1000))
    });

    let navigate = use_navigate();
    on_change(
        move || rematch.get(),
        move |now, before| {
            if let (Some(id), None, Some(_)) = (now, before, session.own_side()) {
                navigate(&paths::game(id), Default::default());
            }
        },
    );
    let sounds = Sounds::current();
    let is_waiting = Memo::new(move |_| session.confirmed.read().open_seat().is_some());
    on_change(
        move || {
            (is_waiting.get(), offers.get().into_iter().rfind(|offer| session.own_side() == Some(!offer.by)))
        },
        move |&(is_waiting, offer), &(was_waiting, earlier)| {
            if was_waiting && !is_waiting || offer.is_some() && offer != earlier {
                sounds.play_notification();
            }
        },
    );

    view! {
        <div class="prompts" aria-live="polite">
            <For each=move || offers.get() key=|offer| (offer.kind as u8, offer.by) let:offer>
                <OfferPrompt session offer />
            </For>
            {live(move || declined.get().map(|offer| view! { <div class="prompt"><span>{declined_text(offer)}</span></div> }))}
            <Show when=move || is_abandoned.get() == Some(true)>
                <div class="prompt">
                    <span>"Your opponent has left."</span>
                    <button type="button" class="button" on:click=move |_| session.abort()>"Abort the game"</button>
                </div>
            </Show>
            <Show when=can_call_off>
                <div class="prompt">
                    <span>"Your friend is away. The game will wait for them, unless you end it."</span>
                    <button type="button" class="button" on:click=move |_| session.abort()>"End with no result"</button>
                </div>
            </Show>
            <Show when=can_take_seat>
                <div class="prompt">
                    <span>"Did you start this game in another browser?"</span>
                    <button type="button" class="button" on:click=move |_| session.take_seat()>"Take my seat here"</button>
                </div>
            </Show>
            <Show when=move || claim_in.get().is_some()>
                <Absence session claim_in />
            </Show>
            {live(move || rematch.get().map(|id| view! {
                <div class="prompt">
                    <span>"There is a rematch."</span>
                    <a class="button" href=paths::game(&id)>"Go to it"</a>
                </div>
            }))}
        </div>
    }
}

fn declined_text(OpenOffer { kind, by }: OpenOffer) -> String {
    let thing = match kind {
        Proposal::Draw => "draw",
        Proposal::Takeback => "takeback",
        Proposal::Rematch => "rematch",
    };
    format!("{} declined the {thing}", (!by).title())
}

/// An open offer, with buttons to accept, decline or withdraw it.
#[component]
fn OfferPrompt(session: Session, offer: OpenOffer) -> impl IntoView {
    let OpenOffer { kind, by } = offer;
    let verb = if kind == Proposal::Takeback { "ask" } else { "offer" };
    let thing = match kind {
        Proposal::Draw => "a draw",
        Proposal::Takeback => "for a takeback",
        Proposal::Rematch => "a rematch",
    };
    let answer = move |label: &'static str, class: &'static str, accept: bool| {
        view! { <button type="button" class=class on:click=move |_| session.answer(kind, accept)>{label}</button> }
    };
    let own = untrack(|| session.own_side());
    let words = if own == Some(by) {
        format!("You {verb} {thing}")
    } else {
        format!("{} {verb}s {thing}", by.title())
    };
    view! {
        <div class="prompt">
            <span>{words}</span>
            {(own == Some(by)).then(|| answer("Withdraw", "button", false))}
            {(own == Some(!by)).then(|| (answer("Accept", "button primary", true), answer("Decline", "button", false)))}
        </div>
    }
}

/// The prompt for an opponent who has left: a countdown, and then the buttons that claim the game.
#[component]
fn Absence(session: Session, claim_in: Memo<Option<u32>>) -> impl IntoView {
    let countdown = move || view! { <span aria-hidden="true">{live(move || claim_in.get().map(|seconds| format!("Claim in {seconds} s")))}</span> };
    view! {
        <div class="prompt absence">
            <span>"Your opponent has left."</span>
            <Show when=move || claim_in.get() == Some(0) fallback=countdown>
                <button type="button" class="button primary" on:click=move |_| session.claim(false)>"Claim the win"</button>
                <button type="button" class="button" on:click=move |_| session.claim(true)>"Call it a draw"</button>
            </Show>
        </div>
    }
}
