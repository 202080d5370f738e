//! The name that the user gives to friends, remembered for the next game.

use leptos::prelude::*;
use model::Player;

use super::cookie;
use crate::widgets::bind_text;

const COOKIE: &str = "hoplite-name";

#[derive(Clone, Copy)]
pub struct PlayerName {
    pub text: RwSignal<String>,
}

impl PlayerName {
    pub fn new() -> PlayerName {
        let text = RwSignal::new(String::new());
        Effect::new(move || {
            if let Some(Ok(name)) = cookie::read(COOKIE).map(|value| js_sys::decode_uri_component(&value)) {
                text.update(|typed| *typed = if typed.is_empty() { name.into() } else { typed.clone() });
            }
        });
        PlayerName { text }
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
    view! {
        <label class="field">
            "Your name (optional)"
            <input type="text" autocomplete="nickname" maxlength=Player::MAX_NAME_LETTERS node_ref=bind_text(name.text) />
        </label>
    }
}
