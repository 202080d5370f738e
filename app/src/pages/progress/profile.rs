//! The player's profile: their names, and the link with which a guest moves to another browser.

use leptos::prelude::*;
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
    let answer = RwSignal::new(None::<Result<(), String>>);
    let is_ready = is_hydrated();
    let save = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        spawn_for(answer, async move {
            let saved =
                api::save_profile(Some(name.get()), Some(aliases.read().lines().map(String::from).collect()));
            answer.set(Some(saved.await.map(drop).map_err(|error| error.message)));
        });
    };
    let words = move || {
        answer.get().map(|answer| match answer {
            Ok(()) => view! { <p class="saved">"Saved"</p> }.into_any(),
            Err(message) => view! { <p class="notice">{message}</p> }.into_any(),
        })
    };
    view! {
        <section class="card identity-card" aria-labelledby="you-title">
            <h2 id="you-title">"You"</h2>
            <form method="dialog" on:submit=save on:input=move |_| answer.set(None)>
                <label class="field">
                    "Your name, for games and their files"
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
            Ok(Invitation { url, qr }) => view! { <CopyField label="Your private link" text=url />{qr.map(|code| view! { <Qr code /> })} }.into_any(),
            Err(error) => view! { <p class="notice" role="alert">{error.message}</p> }.into_any(),
        })
    };
    view! {
        <div class="private-link">
            <p class="aside">"Your games and progress belong to this browser. Open your private link in another browser to use them there. Anyone who has the link can play as you."</p>
            <button type="button" class="button" disabled=move || !is_ready.get() on:click=fetch>"Show my private link"</button>
            {live(shown)}
        </div>
    }
}

/// Asks for confirmation before a private link replaces this browser's current guest.
#[component]
pub fn SwitchGuestPrompt(secret: String) -> impl IntoView {
    let address = format!("{}/{}", Profile::LINK_PATH, leptos_router::location::Url::escape(&secret));
    view! {
        <form class="prompt" method="post" action=address>
            <span>"This browser has games or progress of its own. To get back to them later, first copy its private link, below."</span>
            <button class="button primary">"Switch to the link's player"</button>
            <a class="button" href=paths::PROGRESS rel="external">"Cancel"</a>
        </form>
    }
}
