//! The player's profile: their names, and the link with which a guest moves to another browser.

use leptos::prelude::*;
use leptos_router::hooks::use_query_map;
use leptos_router::location::Url;
use model::{Invitation, Player, Profile};

use crate::flow::live;
use crate::task::spawn_for;
use crate::widgets::{CopyField, Qr, bind_text, is_hydrated};
use crate::{api, paths};

/// The form for the player's name and aliases.
#[component]
pub fn ProfileCard(profile: Profile, is_guest: bool) -> impl IntoView {
    let name = RwSignal::new(profile.name.unwrap_or_default());
    let aliases = RwSignal::new(profile.aliases.join("\n"));
    let saved_values = StoredValue::new((name.get_untracked(), aliases.get_untracked()));
    let answer = RwSignal::new(None::<Result<(), String>>);
    let is_ready = is_hydrated();
    let save = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        spawn_for(answer, async move {
            // Only a changed field is sent, since another tab may have changed the other.
            let (old_name, old_aliases) = saved_values.get_value();
            let typed = (name.get(), aliases.get());
            let new_name = Some(typed.0.clone()).filter(|name| *name != old_name);
            let new_aliases = (typed.1 != old_aliases).then(|| typed.1.lines().map(String::from).collect());
            let saved = api::save_profile(new_name, new_aliases).await;
            answer.set(Some(saved.map(|_| saved_values.set_value(typed)).map_err(|error| error.message)));
        });
    };
    let words = move || {
        answer.get().map(|answer| match answer {
            Ok(()) => view! { <p class="saved">"Saved"</p> }.into_any(),
            Err(message) => view! { <p class="notice">{message}</p> }.into_any(),
        })
    };
    view! {
        <section class="card identity-card" id="you" aria-labelledby="you-title">
            <h2 id="you-title">"You"</h2>
            <form method="dialog" on:submit=save on:input=move |_| answer.set(None)>
                <label class="field">
                    "Your name, as shown in games and downloads"
                    <input type="text" autocomplete="nickname" maxlength=Player::MAX_NAME_LETTERS value=name.get_untracked() node_ref=bind_text(name) />
                </label>
                <label class="field">
                    "Other names you use in imported games, one per line"
                    <textarea rows="2" spellcheck="false" disabled=move || !is_ready.get() bind:value=aliases />
                </label>
                <div class="actions">
                    <button type="submit" class="button" disabled=move || !is_ready.get()>"Save"</button>
                    <div role="status">{live(words)}</div>
                </div>
            </form>
            {is_guest.then(|| view! { <PrivateLink /> })}
        </section>
    }
}

/// A guest's private link. It works like a password, so it is shown only on request.
#[component]
fn PrivateLink() -> impl IntoView {
    let link = RwSignal::new(None);
    let is_ready = is_hydrated();
    let fetch = move |_| spawn_for(link, async move { link.set(Some(api::private_link().await)) });
    let shown = move || {
        link.get().map(|link| match link {
            Ok(Invitation { url, qr }) => view! {
                <CopyField label="Your private link" text=url />
                {qr.map(|code| view! { <Qr code /> })}
                <form method="post" action=Profile::REVOKE_PATH>
                    <p class="aside">"If someone else has this link, revoke it. Only this browser will then have your games, and you will get a new link."</p>
                    <button class="button danger">"Revoke this link"</button>
                </form>
            }
            .into_any(),
            Err(error) => view! { <p class="notice" role="alert">{error.message}</p> }.into_any(),
        })
    };
    view! {
        <div class="private-link">
            <p class="aside">"You are a guest on this server, so your games and progress belong to this browser. Open your private link in another browser to use them there. Anyone who has the link can play as you."</p>
            <button type="button" class="button" disabled=move || !is_ready.get() on:click=fetch>"Show my private link"</button>
            {live(shown)}
        </div>
    }
}

/// What follows from a link that has led here: a question about this browser's games, or word of a revocation.
#[component]
pub fn LinkOutcome() -> impl IntoView {
    let query = use_query_map().get_untracked();
    let link = |path: &str, key: &str| Some(format!("{path}/{}", Url::escape(query.get_str(key)?)));
    let (address, whose, if_apart) = if let Some(address) = link(Profile::OWNER_LINK_PATH, "owner") {
        (address, "the owner's", "the owner can still see the games, but not the ratings or puzzles")
    } else if let Some(address) = link(Profile::LINK_PATH, "become") {
        (address, "those of the link's player", "you will need the private link below to get them back")
    } else {
        let revoked = query.get_str("revoked").map(|_| "Your old private link no longer works.");
        return revoked.map(|words| view! { <p class="prompt" role="status">{words}</p> }).into_any();
    };
    view! {
        <form class="prompt" method="post" action=address.clone()>
            <span>{format!("This browser has games or progress as a guest. Add them to {whose}? If you keep them apart, {if_apart}.")}</span>
            <button class="button primary" formaction=format!("{address}?merge")>"Merge them"</button>
            <button class="button">"Keep them apart"</button>
            <a class="button" href=paths::PROGRESS rel="external">"Cancel"</a>
        </form>
    }
    .into_any()
}
