//! Into the analysis board and out of it: opening, saving, exporting, editing and playing on.

mod export;
mod open;
mod save;

use leptos::prelude::*;

use super::desk::Desk;
use crate::address::position_query;
use crate::play::{NewGame, Origin};
use crate::widgets::Icon;
use export::Export;
use open::Open;
use save::Save;

#[component]
pub fn Files(desk: Desk, subject: StoredValue<String>, reopen: Callback<()>) -> impl IntoView {
    let origin = Memo::new(move |_| {
        let frame = &desk.scene.read().frame;
        Origin { variant: desk.study.read().variant, fen: frame.fen.clone(), turn: frame.turn }
    });
    let query = Signal::derive(move || origin.with(|origin| position_query(origin.variant, &origin.fen)));
    view! {
        <div class="tools">
            <Open desk subject reopen />
            <Save desk subject />
            <Export desk query />
            <a class="tool" href=move || format!("{}{}", crate::editor::PATH, query.get())>{Icon::Pencil.view()}<span>"Set up"</span></a>
            <NewGame origin=Signal::from(origin) />
        </div>
    }
}
