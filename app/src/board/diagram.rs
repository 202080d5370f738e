//! A small picture of a position, which takes no moves.

use leptos::prelude::*;
use model::Placement;

use crate::widgets::piece_class;

#[component]
pub fn Diagram(pieces: Vec<Placement>) -> impl IntoView {
    let piece = |Placement { square, piece }: Placement| {
        view! { <i class=piece_class(piece) style=format!("grid-area:{}/{}", 8 - square.rank(), square.file() + 1) /> }
    };
    view! { <span class="diagram" aria-hidden="true">{pieces.into_iter().map(piece).collect_view()}</span> }
}
