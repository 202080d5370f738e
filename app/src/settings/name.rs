//! The name that the user gives to a friend. It starts as the last that this browser gave, or else as their profile's.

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
        let suggest = move |name: String| {
            if self.text.read_untracked().is_empty() {
                self.text.set(name);
            }
        };
        if let Some(Ok(name)) = cookie::read(COOKIE).map(|value| js_sys::decode_uri_component(&value)) {
            suggest(name.into());
        }
        spawn_for(
            self.text,
            async move { _ = api::profile().await.map(|profile| profile.name.map(suggest)) },
        );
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
