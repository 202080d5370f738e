//! The tags of an imported game, and which of its players is the user.

use engine::Color;
use leptos::prelude::*;
use model::{Profile, name_key};

use super::session::Session;
use crate::api;
use crate::task::spawn_for;

/// The collapsible list of an imported game's tags.
#[component]
pub fn Details(tags: Vec<(String, String)>) -> impl IntoView {
    let is_known = |(_, value): &(String, String)| !value.trim_matches(['?', '.', '-', ' ']).is_empty();
    let row = |(name, value): (String, String)| view! { <dt>{name}</dt><dd>{value}</dd> };
    let rows: Vec<_> = tags.into_iter().filter(is_known).map(row).collect();
    (!rows.is_empty()).then(|| {
        view! {
            <details class="details">
                <summary>"About this game"</summary>
                <dl tabindex="0">{rows}</dl>
            </details>
        }
    })
}

/// Lets the user say which player of an imported game they are. The name is saved as an alias in their
/// profile, so it applies to every imported game with that name.
#[component]
pub fn OwnSideChoice(session: Session) -> impl IntoView {
    let names = StoredValue::new(session.confirmed.read_untracked().names.clone());
    let variant = session.confirmed.read_untracked().variant;
    let profile = RwSignal::new(None::<Profile>);
    let own = Memo::new(move |_| profile.read().as_ref()?.side_in(&names.read_value()));
    Effect::new(move || spawn_for(profile, async move { profile.set(api::profile().await.ok()) }));
    Effect::new(move || {
        if let Some(side) = own.get() {
            session.bottom.set(side);
        }
    });
    let toggle = move |side: Color| {
        let Some(Profile { mut aliases, .. }) = profile.get() else { return };
        let names = names.get_value();
        let is_a_player = |alias: &String| {
            [&names.white, &names.black].into_iter().flatten().any(|name| name_key(name) == name_key(alias))
        };
        aliases.retain(|alias| !is_a_player(alias));
        aliases.extend(names[side].clone().filter(|_| own.get() != Some(side)));
        spawn_for(profile, async move {
            match api::save_profile(None, Some(aliases)).await {
                Ok(saved) => profile.set(Some(saved)),
                Err(error) => session.show_error(&error),
            }
        });
    };
    // The buttons only change aliases, so they are disabled if a player has the profile's main name.
    let is_settled = move || {
        let by_name =
            |profile: Profile| Profile { aliases: Vec::new(), ..profile }.side_in(&names.read_value());
        profile.get().is_none_or(|profile| by_name(profile).is_some())
    };
    let choice = move |side: Color| {
        names.read_value()[side].clone().map(|name| {
            view! {
                <button
                    type="button"
                    class="chip"
                    aria-label=format!("I am {name}")
                    aria-pressed=move || (own.get() == Some(side)).to_string()
                    disabled=is_settled
                    on:click=move |_| toggle(side)
                >
                    <bdi>{name.clone()}</bdi>
                </button>
            }
        })
    };
    let has_names = names.read_value().find(Option::is_some).is_some();
    has_names.then(|| view! { <div class="who-is-me"><span>"I am"</span>{variant.sides().map(choice)}</div> })
}
