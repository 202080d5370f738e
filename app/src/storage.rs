//! Stores JSON values in the tab's `sessionStorage`. If that is turned off or full, nothing is stored and no
//! error is shown.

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
    if let Some(storage) = storage()
        && let Ok(json) = serde_json::to_string(value)
    {
        _ = storage.set_item(key, &json);
    }
}

pub fn remove(key: &str) {
    if let Some(storage) = storage() {
        _ = storage.remove_item(key);
    }
}
