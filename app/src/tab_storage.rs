//! The tab's own storage, as JSON. If it is turned off or full, things last as long as the page.

use leptos::prelude::window;
use serde::Serialize;
use serde::de::DeserializeOwned;
use web_sys::Storage;

use crate::resource::read_json;

fn storage() -> Option<Storage> {
    window().session_storage().ok().flatten()
}

pub fn load<T: DeserializeOwned>(key: &str) -> Option<T> {
    read_json(&storage()?.get_item(key).ok()??).ok()
}

pub fn store(key: &str, value: &impl Serialize) {
    _ = storage().zip(serde_json::to_string(value).ok()).map(|(storage, json)| storage.set_item(key, &json));
}

pub fn remove(key: &str) {
    _ = storage().map(|storage| storage.remove_item(key));
}
