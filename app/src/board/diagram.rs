//! A small, non-interactive picture of a position.

use engine::{Color, Square};
use leptos::prelude::*;
use model::{Placement, Summary};

use super::geometry::Orientation;
use crate::widgets::piece_class;

/// A game's last position, from the user's side.
pub fn diagram(game: &Summary) -> impl IntoView + use<> {
    small_board(&game.pieces, &[], game.side.unwrap_or(game.variant.style().first_mover))
}

/// Draws pieces with the side `bottom` below, and lights the `marked` squares.
pub fn small_board(pieces: &[Placement], marked: &[Square], bottom: Color) -> impl IntoView + use<> {
    let cell = |class: String, square: Square| {
        let (column, row) = Orientation(bottom).cell(square);
        view! { <i class=class style=format!("grid-area:{}/{}", row + 1, column + 1) /> }
    };
    let marks = marked.iter().map(|&square| cell("marked".into(), square));
    let pieces = pieces.iter().map(|at| cell(piece_class(at.piece), at.square));
    view! { <span class="diagram" aria-hidden="true">{marks.chain(pieces).collect_view()}</span> }
}
