//! The name that the user gives to a friend. It starts as their profile's, or else as the last that this browser gave.

use leptos::prelude::*;
use model::Player;

use super::cookie;
use crate::api;
use crate::task::spawn_for;
use crate::widgets::bind_text;

const COOKIE: &str = "hoplite-name";

#[derive(Clone, Copy)]
pub struct PlayerName {
    pub text: RwSignal<String>,
}

impl PlayerName {
    pub fn new() -> PlayerName {
        PlayerName { text: RwSignal::default() }
    }

    /// Fills it in, unless something has been typed.
    fn recall(self) {
        spawn_for(self.text, async move {
            let last_given = || Some(js_sys::decode_uri_component(&cookie::read(COOKIE)?).ok()?.into());
            let name = api::profile().await.ok().and_then(|profile| profile.name).or_else(last_given);
            if let Some(name) = name.filter(|_| self.text.read().is_empty()) {
                self.text.set(name);
            }
        });
    }

    /// Remembers the name as it now stands, and returns it.
    pub fn keep(self) -> String {
        let name = self.text.get_untracked();
        cookie::write(COOKIE, &String::from(js_sys::encode_uri_component(&name)));
        name
    }
}

#[component]
pub fn NameField(name: PlayerName) -> impl IntoView {
    Effect::new(move || name.recall());
    view! {
        <label class="field">
            "Your name (optional)"
            <input type="text" autocomplete="nickname" maxlength=Player::MAX_NAME_LETTERS node_ref=bind_text(name.text) />
        </label>
    }
}
