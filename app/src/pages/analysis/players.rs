//! The players' names beside the board, with their clocks where the game has them.

use engine::Color;
use leptos::prelude::*;
use model::clock_time;
use model::tree::NodeId;

use super::state::AnalysisState;
use crate::flow::live;

/// One player's name, and their clock time at the current move if the game recorded it.
#[component]
pub fn Player(state: AnalysisState, #[prop(into)] color: Signal<Color>) -> impl IntoView {
    let name = move || {
        let side = color.get().title();
        let annotated = state.annotated.read();
        let is_own = annotated.source.as_ref().is_some_and(|source| source.side == Some(color.get()));
        let given = annotated.tags.iter().find(|(tag, name)| tag == side && name != "?" && name != side);
        given.map_or(if is_own { "You" } else { side }.into(), |(_, name)| name.clone())
    };
    let time = move || {
        let tree = state.tree.read();
        let cursor = state.cursor.get();
        let is_own = |id: &NodeId| tree[*id].mv.as_ref().is_some_and(|mv| mv.piece.color == color.get());
        clock_time(&tree[[cursor, tree[cursor].parent].into_iter().find(is_own)?].comment)
    };
    view! {
        <div class="player" class:to-move=move || state.scene.read().frame.turn == color.get() data-color=move || color.get().name()>
            <span class="avatar" />
            <span class="identity"><b><bdi>{name}</bdi></b></span>
            {live(move || time().map(|time| view! { <span class="clock">{time}</span> }))}
        </div>
    }
}
