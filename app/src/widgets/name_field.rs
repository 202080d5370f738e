//! The field for the name that the user shows to other people. The name is stored in the player's profile.

use leptos::prelude::*;
use model::Player;

use super::input::bind_text;
use crate::api;
use crate::task::spawn_for;

/// A field that starts with the name in the player's profile, unless the user has already typed one.
#[component]
pub fn NameField(name: RwSignal<String>, #[prop(optional)] required: bool) -> impl IntoView {
    Effect::new(move || {
        spawn_for(name, async move {
            if let Ok(profile) = api::profile().await
                && let Some(stored) = profile.name
                && name.read().is_empty()
            {
                name.set(stored);
            }
        });
    });
    view! {
        <label class="field">
            {if required { "Your name" } else { "Your name (optional)" }}
            <input type="text" required=required autocomplete="nickname" maxlength=Player::MAX_NAME_LETTERS node_ref=bind_text(name) />
        </label>
    }
}
