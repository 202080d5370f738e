//! A small, non-interactive picture of a game's last position.

use leptos::prelude::*;
use model::{Placement, Summary};

use super::geometry::Orientation;
use crate::widgets::piece_class;

pub fn diagram(game: &Summary) -> impl IntoView + use<> {
    let orientation = Orientation(game.side.unwrap_or(game.variant.style().first_mover));
    let piece = |&Placement { square, piece }: &Placement| {
        let (column, row) = orientation.cell(square);
        view! { <i class=piece_class(piece) style=format!("grid-area:{}/{}", row + 1, column + 1) /> }
    };
    view! { <span class="diagram" aria-hidden="true">{game.pieces.iter().map(piece).collect_view()}</span> }
}
