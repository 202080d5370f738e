//! The members' ratings in one variant, the highest first.

use leptos::prelude::*;
use model::{Club, ClubRating, Tally, Variant};

use super::member_card::MemberCard;
use crate::flow::live;
use crate::widgets::RulesChoice;

/// A rating, with a question mark while it rests on few games.
pub fn rating_text(rating: &ClubRating) -> String {
    format!("{}{}", rating.rating, if rating.is_provisional { "?" } else { "" })
}

pub fn tally_text(Tally { won, drawn, lost }: Tally) -> String {
    format!("{won} / {drawn} / {lost}")
}

#[component]
pub fn Leaderboard(club: RwSignal<Club>, card: MemberCard) -> impl IntoView {
    let is_played = |variant: &Variant| {
        club.read_untracked().members.iter().any(|member| member.rating(*variant).is_some())
    };
    let variant = RwSignal::new(Variant::ALL.into_iter().find(is_played).unwrap_or_default());
    let ranked = Memo::new(move |_| {
        let club = club.read();
        let rated = club
            .members
            .iter()
            .filter_map(|member| Some((member.id, member.name.clone(), *member.rating(variant.get())?)));
        let mut ranked = Vec::from_iter(rated);
        ranked.sort_by_key(|(_, _, own)| -own.rating);
        ranked
    });
    let table = move || {
        if ranked.read().is_empty() {
            return view! { <p class="aside">"Nobody has a rating in this variant yet. Every game between two members counts."</p> }.into_any();
        }
        let rows = ranked.get().into_iter().zip(1..).map(|((id, name, rating), place): (_, usize)| {
            view! {
                <tr>
                    <td class="place">{place}</td>
                    <th scope="row"><button type="button" class="name" on:click=move |_| card.open(id)><bdi>{name}</bdi></button></th>
                    <td class="figure strong">{rating_text(&rating)}</td>
                    <td class="figure">{tally_text(rating.tally)}</td>
                </tr>
            }
        });
        view! {
            <table class="scores">
                <thead><tr><th class="place">"#"</th><th>"Name"</th><th class="figure">"Rating"</th><th class="figure"><abbr title="Won, drawn and lost">"W / D / L"</abbr></th></tr></thead>
                <tbody>{rows.collect_view()}</tbody>
            </table>
        }
        .into_any()
    };
    view! {
        <section class="card leaderboard" aria-label="Leaderboard">
            <h2>"Leaderboard"</h2>
            <RulesChoice legend="Ratings in" variant />
            {live(table)}
        </section>
    }
}
