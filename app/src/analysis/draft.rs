//! Unsaved work. It is kept in the tab's storage under the page's address, so that neither a reload
//! nor a visit to another page loses it.

use leptos::prelude::*;
use web_sys::Storage;

use super::desk::Desk;
use crate::model::{Move, Study};
use crate::task::on_change;

fn storage() -> Option<Storage> {
    window().session_storage().ok().flatten()
}

fn key(address: &str) -> String {
    format!("hoplite-draft {address}")
}

pub fn load(address: &str) -> Option<Study> {
    serde_json::from_str(&storage()?.get_item(&key(address)).ok()??).ok()
}

pub fn store(address: &str, study: &Study) {
    // With storage turned off or full, the work lasts as long as the page.
    _ = storage()
        .zip(serde_json::to_string(study).ok())
        .map(|(storage, json)| storage.set_item(&key(address), &json));
}

pub fn discard(address: &str) {
    _ = storage().map(|storage| storage.remove_item(&key(address)));
}

pub fn keep(desk: Desk, address: StoredValue<String>) {
    on_change(
        move || desk.tree.track(),
        move |(), ()| {
            if desk.is_changed.get() {
                let result = desk.manuscript().result.unwrap_or_else(|| "*".into());
                store(
                    &address.read_value(),
                    &Study { items: desk.tree.read().written(Move::clone), result, ..desk.study.get() },
                );
            }
        },
    );
}
