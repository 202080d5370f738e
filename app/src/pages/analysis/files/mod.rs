//! The analysis board's bottom row of buttons: open, save, export, add to a study, set up and play on.

mod drafts;
mod export;
mod open;
mod save;

use leptos::prelude::*;

use model::tree::Purpose;

use super::state::AnalysisState;
use super::whereabouts::Whereabouts;
use crate::arena::AddToStudy;
use crate::new_game::{NewGame, StartPosition};
use crate::paths;
use crate::widgets::Icon;
pub use drafts::EarlierDraft;
use export::Export;
use open::Open;
use save::Save;

/// The row of buttons.
#[component]
pub fn Files(state: AnalysisState, whereabouts: Whereabouts) -> impl IntoView {
    let origin = Memo::new(move |_| {
        let frame = &state.scene.read().frame;
        StartPosition { variant: state.annotated.read().variant, fen: frame.fen.clone(), turn: frame.turn }
    });
    let position_on =
        move |page: &str| origin.with(|origin| paths::position(page, origin.variant, &origin.fen));
    view! {
        <div class="tools">
            <Open state whereabouts />
            <Save state whereabouts />
            <Export state path=move || position_on(paths::ANALYSIS) />
            <AddToStudy chapter=move || (state.game_text(Purpose::Notes), state.bottom.get()) />
            <a class="tool" href=move || position_on(paths::EDITOR)>{Icon::Pencil.view()}<span>"Set up"</span></a>
            <NewGame origin=Signal::from(origin) />
        </div>
    }
}
