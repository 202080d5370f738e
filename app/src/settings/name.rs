//! The name that the user gives to friends, remembered for the next game.

use leptos::prelude::*;

use super::cookie;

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
                text.set(name.into());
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
