//! The pieces, laid over the squares. Each keeps its element, so the style sheet can slide it.

use leptos::prelude::*;
use model::{Gesture, MoveKind};

use super::Scene;
use super::hand::Hand;
use crate::flow::{For, live};
use crate::widgets::piece_class;

#[component]
pub fn Pieces(hand: Hand, shown: Memo<Scene>, premove: Signal<Option<Gesture>>) -> impl IntoView {
    let count = Memo::new(move |_| hand.scene.read().tokens.len());
    let held = Memo::new(move |_| hand.drag.get().map(|(from, _)| from));
    let ghost = move || {
        let from = held.get()?;
        let piece = hand.scene.read().piece_at(from)?;
        let at = hand.orientation.get().corner(from);
        Some(view! { <div class="token ghost" style=at.style()><i class=piece_class(piece) /></div> })
    };
    // Two tinted squares do not say which pawn goes, or what it will become.
    let promised = move || {
        let premove = premove.get()?;
        let piece = premove.becomes?;
        let at = hand.orientation.get().corner(premove.to);
        Some(view! { <div class="token promised" style=at.style()><i class=piece_class(piece) /></div> })
    };
    view! {
        <div class="pieces" aria-hidden="true">
            {live(ghost)}
            {live(promised)}
            <For each=move || 0..count.get() key=|index| *index let:index>
                <Token hand shown index held />
            </For>
        </div>
    }
}

#[component]
fn Token(hand: Hand, shown: Memo<Scene>, index: usize, held: Memo<Option<engine::Square>>) -> impl IntoView {
    let token = Memo::new(move |_| shown.read().tokens.get(index).copied());
    let standing = move || token.get().filter(|token| !token.is_taken).map(|token| token.square);
    let is_on = move |square: Option<engine::Square>| square.is_some() && square == standing();
    let arrival =
        move || hand.scene.read().last.as_ref().filter(|last| is_on(Some(last.to))).map(|last| last.kind);
    let class = move || {
        let choosing = hand.selection.get().choosing();
        let states = [
            (standing().is_none(), " taken"),
            (is_on(held.get()), " held"),
            (is_on(choosing.map(|(from, _)| from)), " leaving"),
            (is_on(choosing.map(|(_, to)| to)), " replaced"),
            (arrival().is_some(), " arrived"),
            (arrival() == Some(MoveKind::Sacrifice), " forged"),
        ];
        states
            .into_iter()
            .filter(|(holds, _)| *holds)
            .fold("token".to_owned(), |classes, (_, name)| classes + name)
    };
    let style = move || {
        let pointer =
            is_on(held.get()).then(|| hand.drag.get()).flatten().map(|(_, point)| point.shifted(-0.5));
        let at = pointer.or_else(|| Some(hand.orientation.get().corner(token.get()?.square)));
        at.map(|at| at.style()).unwrap_or_default()
    };
    view! {
        <div class=class style=style data-on=move || standing().map(|square| square.name())>
            <i class=move || token.get().map(|token| piece_class(token.piece)) />
        </div>
    }
}
