//! The dialog about one member: their ratings, their head-to-head records, and the owner's tools.

use leptos::prelude::*;
use model::{Club, HeadToHead, Invitation, Member, MemberId, Player};

use super::challenges::Challenger;
use super::invitation::code;
use super::leaderboard::{rating_text, tally_text};
use crate::api;
use crate::flow::{For, live};
use crate::task::spawn_for;
use crate::widgets::{DialogHandle, GuardedButton, Modal, Requests, on_submit};

/// Opens the [`MemberDialog`].
#[derive(Clone, Copy)]
pub struct MemberCard {
    club: RwSignal<Club>,
    dialog: DialogHandle,
    /// The member as they were when the dialog opened, with the number of times that it has.
    shown: RwSignal<Option<(Member, u32)>>,
}

impl MemberCard {
    pub fn new(club: RwSignal<Club>) -> MemberCard {
        MemberCard { club, dialog: DialogHandle::default(), shown: RwSignal::default() }
    }

    pub fn open(self, id: MemberId) {
        let openings = self.shown.get().map_or(0, |(_, openings)| openings + 1);
        self.shown.set(
            self.club
                .get()
                .members
                .into_iter()
                .find(|member| member.id == id)
                .map(|member| (member, openings)),
        );
        self.dialog.open();
    }
}

#[component]
pub fn MemberDialog(card: MemberCard, challenger: Challenger) -> impl IntoView {
    view! {
        <Modal dialog=card.dialog title="member-title">
            <For each=move || card.shown.get() key=|(_, openings)| *openings children=move |(member, _)| view! { <Details card member challenger /> } />
        </Modal>
    }
}

#[component]
fn Details(card: MemberCard, member: Member, challenger: Challenger) -> impl IntoView {
    let Member { id, name, ratings, is_here, .. } = member;
    let Club { me, is_owner, .. } = card.club.get_untracked();
    let dialog = card.dialog;
    let requests = Requests::default();
    let records = RwSignal::new(Vec::<HeadToHead>::new());
    spawn_for(records, async move { records.set(api::head_to_head(id).await.unwrap_or_default()) });
    let record = |HeadToHead { opponent, variant, tally }| {
        view! { <tr><th scope="row"><bdi>{opponent}</bdi><small>{variant.title()}</small></th><td class="figure">{tally_text(tally)}</td></tr> }
    };
    let head_to_head = move || {
        (!records.read().is_empty()).then(|| {
            view! {
                <table class="scores">
                    <thead><tr><th>"Against"</th><th class="figure">"Won / drawn / lost"</th></tr></thead>
                    <tbody>{records.get().into_iter().map(record).collect_view()}</tbody>
                </table>
            }
        })
    };
    let summary =
        Vec::from_iter(ratings.iter().map(|own| format!("{} {}", own.variant.title(), rating_text(own))))
            .join(" · ");

    let new_name = RwSignal::new(name.clone());
    let rename = move || {
        requests.send(async move { api::rename_member(id, new_name.get()).await.map(|_| dialog.close()) });
    };
    let remove = move || requests.send(async move { api::remove_member(id).await.map(|_| dialog.close()) });
    let seat_link = RwSignal::new(None::<Invitation>);
    let give_back_seat =
        move |_| requests.send(async move { api::seat_link(id).await.map(|link| seat_link.set(Some(link))) });
    let opponent = (id, name.clone());
    let challenge = move |_| {
        dialog.close();
        challenger.open(Some(opponent.clone()));
    };
    let is_me = me == Some(id);
    view! {
        <form on:submit=on_submit(rename)>
            <h2 id="member-title"><bdi>{name.clone()}</bdi></h2>
            <p class="aside">{if summary.is_empty() { "No rated games yet.".into() } else { summary }}</p>
            {live(head_to_head)}
            {is_owner.then(|| view! {
                <div class="copy">
                    <label class="field">"Name"<input type="text" required maxlength=Player::MAX_NAME_LETTERS bind:value=new_name /></label>
                    <button type="submit" class="button">"Rename"</button>
                </div>
            })}
            {(is_owner || is_me).then(|| view! {
                <div class="buttons">
                    {(is_owner && !is_me).then(|| view! { <button type="button" class="button" on:click=give_back_seat>"Move to a new phone"</button> })}
                    {if is_me {
                        view! { <GuardedButton label="Leave the club" question="Leave the club?" answer="Yes, leave" on_confirm=remove /> }
                    } else {
                        view! { <GuardedButton label="Remove" question="Remove this member?" answer="Yes, remove" on_confirm=remove /> }
                    }}
                </div>
            })}
            {live(move || seat_link.get().map(|link| view! {
                <p class="aside">"Let them scan this with the new phone. It works once, within 15 minutes."</p>
                <div class="join-code">{code(link)}</div>
            }))}
            <div class="actions">
                {requests.notice()}
                <button type="button" class="button" on:click=move |_| dialog.close()>"Close"</button>
                {(is_here && me.is_some() && !is_me).then(|| view! { <button type="button" class="button primary" on:click=challenge>"Challenge"</button> })}
            </div>
        </form>
    }
}
