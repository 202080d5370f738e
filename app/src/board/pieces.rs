//! The pieces, laid over the squares. Each keeps its element, so the style sheet can slide it.

use leptos::prelude::*;
use model::{Gesture, MoveKind};

use super::Scene;
use super::input::BoardInput;
use crate::flow::{For, live};
use crate::widgets::piece_class;

/// Draws all the pieces, the ghost of a dragged piece, and the piece that a premove would promote to.
#[component]
pub fn Pieces(input: BoardInput, shown: Memo<Scene>, premove: Signal<Option<Gesture>>) -> impl IntoView {
    let count = Memo::new(move |_| input.scene.read().tokens.len());
    let held = Memo::new(move |_| input.drag.get().map(|(from, _)| from));
    let ghost = move || {
        let from = held.get()?;
        let piece = input.scene.read().piece_at(from)?;
        let at = input.orientation.get().corner(from);
        Some(view! { <div class="token ghost" style=at.style()><i class=piece_class(piece) /></div> })
    };
    // A premove's two tinted squares do not show which pawn moves or what it becomes, so the new piece is
    // drawn.
    let premove_piece = move || {
        let premove = premove.get()?;
        let piece = premove.becomes?;
        let at = input.orientation.get().corner(premove.to);
        Some(view! { <div class="token promised" style=at.style()><i class=piece_class(piece) /></div> })
    };
    view! {
        <div class="pieces" aria-hidden="true">
            {live(ghost)}
            {live(premove_piece)}
            <For each=move || 0..count.get() key=|index| *index let:index>
                <Token input shown index held />
            </For>
        </div>
    }
}

/// One piece. `index` is its place in [`Scene::tokens`].
#[component]
fn Token(
    input: BoardInput,
    shown: Memo<Scene>,
    index: usize,
    held: Memo<Option<engine::Square>>,
) -> impl IntoView {
    let token = Memo::new(move |_| shown.read().tokens.get(index).copied());
    let square_if_on_board = move || token.get().filter(|token| !token.is_taken).map(|token| token.square);
    let is_on = move |square: Option<engine::Square>| square.is_some() && square == square_if_on_board();
    let arrival =
        move || input.scene.read().last.as_ref().filter(|last| is_on(Some(last.to))).map(|last| last.kind);
    let class = move || {
        let choosing = input.selection.get().choosing();
        let states = [
            (square_if_on_board().is_none(), " taken"),
            (is_on(held.get()), " held"),
            (is_on(choosing.map(|(from, _)| from)), " leaving"),
            (is_on(choosing.map(|(_, to)| to)), " replaced"),
            (arrival().is_some(), " arrived"),
            (arrival() == Some(MoveKind::Sacrifice), " forged"),
        ];
        states
            .into_iter()
            .filter(|(applies, _)| *applies)
            .fold("token".to_owned(), |classes, (_, name)| classes + name)
    };
    let style = move || {
        let pointer =
            is_on(held.get()).then(|| input.drag.get()).flatten().map(|(_, point)| point.shifted(-0.5));
        let at = pointer.or_else(|| Some(input.orientation.get().corner(token.get()?.square)));
        at.map(|at| at.style()).unwrap_or_default()
    };
    view! {
        <div class=class style=style data-on=move || square_if_on_board().map(|square| square.name())>
            <i class=move || token.get().map(|token| piece_class(token.piece)) />
        </div>
    }
}
