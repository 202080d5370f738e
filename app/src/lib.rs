//! Hoplite's web app. The server renders it, and the browser hydrates it from the same code.
//!
//! The app knows no rules: it draws [`model::Snapshot`]s and offers their legal moves.
//!
//! Its public items exist for the `server` crate alone. The stable interface is their JSON.

#![doc(hidden)]
#![recursion_limit = "256"]

mod address;
mod api;
mod arena;
mod board;
mod course;
mod drafts;
mod flow;
mod new_game;
mod news;
mod pages;
mod paths;
mod resource;
mod settings;
mod site;
mod sound;
mod storage;
mod task;
mod widgets;

pub use course::{CHAPTERS, Chapter, Lesson, Step};
pub use site::{App, shell};

#[cfg(feature = "hydrate")]
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn hydrate() {
    console_error_panic_hook::set_once();
    leptos::mount::hydrate_body(App);
}
