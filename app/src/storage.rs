//! JSON values that the browser keeps. If its storage is turned off or full, nothing is stored.

use leptos::prelude::window;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::resource::read_json;

#[derive(Clone, Copy)]
pub enum Storage {
    /// `sessionStorage`, which survives a reload and ends with its tab.
    Tab,
    /// `localStorage`, which lasts, and which all tabs share.
    Browser,
}

impl Storage {
    fn open(self) -> Option<web_sys::Storage> {
        let storage = match self {
            Storage::Tab => window().session_storage(),
            Storage::Browser => window().local_storage(),
        };
        storage.ok().flatten()
    }

    pub fn load<T: DeserializeOwned>(self, key: &str) -> Option<T> {
        read_json(&self.open()?.get_item(key).ok()??).ok()
    }

    /// Returns whether the value was stored.
    pub fn store(self, key: &str, value: &impl Serialize) -> bool {
        let json = serde_json::to_string(value).ok();
        self.open().zip(json).is_some_and(|(storage, json)| storage.set_item(key, &json).is_ok())
    }

    pub fn remove(self, key: &str) {
        if let Some(storage) = self.open() {
            _ = storage.remove_item(key);
        }
    }

    pub fn keys(self) -> Vec<String> {
        let Some(storage) = self.open() else { return Vec::new() };
        (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?).collect()
    }
}
