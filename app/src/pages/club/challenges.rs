//! Making a challenge, and the list of the open ones.

use leptos::prelude::*;
use model::{Challenge, Club, MemberId, Terms};

use super::forms::TermsForm;
use crate::api;
use crate::flow::{For, Show, live};
use crate::widgets::{DialogActions, DialogHandle, Modal, Requests, on_submit};

/// Opens the [`ChallengeDialog`].
#[derive(Clone, Copy, Default)]
pub struct Challenger {
    dialog: DialogHandle,
    /// The member to challenge, with their name, or `None` for anyone.
    opponent: RwSignal<Option<(MemberId, String)>>,
    requests: Requests,
}

impl Challenger {
    pub fn open(self, opponent: Option<(MemberId, String)>) {
        self.opponent.set(opponent);
        self.requests.clear();
        self.dialog.open();
    }
}

#[component]
pub fn ChallengeDialog(challenger: Challenger) -> impl IntoView {
    let Challenger { dialog, opponent, requests } = challenger;
    let form = TermsForm::new();
    let send = move || {
        let Terms { variant, clock, level_start } = form.terms();
        let request = api::challenge(opponent.get().map(|(id, _)| id), variant, clock, Some(level_start));
        requests.send(async move { request.await.map(|_| dialog.close()) });
    };
    view! {
        <Modal dialog title="challenge-title">
            <form on:submit=on_submit(send)>
                <h2 id="challenge-title">"Challenge "<bdi>{live(move || opponent.get().map_or("anyone".into(), |(_, name)| name))}</bdi></h2>
                {form.view()}
                <p class="aside">"The colours are chosen at random. The game counts towards your club rating."</p>
                <DialogActions dialog requests label="Send the challenge" />
            </form>
        </Modal>
    }
}

#[component]
pub fn Challenges(club: RwSignal<Club>) -> impl IntoView {
    let requests = Requests::default();
    let row = move |(challenge, me): (Challenge, Option<MemberId>)| {
        let Challenge { id, from, from_name, to, terms, is_declined } = challenge;
        let id = StoredValue::new(id);
        let button = move |label: &'static str, class: &'static str, accept: bool| {
            view! { <button type="button" class=class on:click=move |_| requests.send(api::answer_challenge(id.get_value(), accept))>{label}</button> }
        };
        let addressee = club
            .read_untracked()
            .members
            .iter()
            .find(|member| Some(member.id) == to)
            .map(|member| member.name.clone());
        let is_mine = me == Some(from);
        let rule =
            terms.variant.style().rule.filter(|_| !is_mine).map(|rule| view! { <small>{rule}</small> });
        let words = match addressee {
            Some(name) if is_declined => format!("{name} declined your challenge"),
            name if is_mine => format!("You are waiting for {}", name.as_deref().unwrap_or("an opponent")),
            Some(_) => format!("{from_name} challenges you"),
            None => format!("{from_name} wants a game"),
        };
        view! {
            <li>
                <span class="name">{words}<small>{terms.summary()}</small>{rule}</span>
                {(me.is_some() && !is_mine).then(|| button("Accept", "button primary", true))}
                {(to.is_some() && !is_mine).then(|| button("Decline", "button", false))}
                {is_mine.then(|| button(if is_declined { "Dismiss" } else { "Cancel" }, "button", false))}
            </li>
        }
    };
    let each = move || {
        Vec::from_iter(club.read().challenges.iter().map(|challenge| (challenge.clone(), club.read().me)))
    };
    view! {
        {requests.notice()}
        <Show when=move || !club.read().challenges.is_empty()>
            <section class="card" aria-label="Challenges">
                <h2>"Challenges"</h2>
                <ul class="rows"><For each key=|(own, me)| (own.id.clone(), own.is_declined, *me) children=row /></ul>
            </section>
        </Show>
    }
}
