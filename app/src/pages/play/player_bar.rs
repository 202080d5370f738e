//! A player's name, with the pieces that they have captured, their lead in material, and their clock.

use engine::Color;
use leptos::prelude::*;
use model::{Piece, Player};

use super::clock::Clock;
use super::session::Session;
use crate::flow::live;
use crate::widgets::{Character, Icon, piece_class};

/// The bar above or below the board for one player.
#[component]
pub fn PlayerBar(session: Session, #[prop(into)] color: Signal<Color>) -> impl IntoView {
    let player = Memo::new(move |_| session.confirmed.read().player(color.get()));
    let title = Memo::new(move |_| {
        let game = session.confirmed.read();
        let color = color.get();
        let rating = game
            .tags
            .iter()
            .flatten()
            .find(|(name, value)| *name == format!("{}Elo", color.title()) && value != "?");
        match (Character::of(player.get()), game.names[color].clone()) {
            (Some(character), _) => (character.name.into(), character.strength),
            _ if player.get() == Player::Open => ("Open seat".into(), String::new()),
            (None, Some(name)) => (name, rating.map(|(_, elo)| elo.clone()).unwrap_or_default()),
            (None, None) if game.own_side() == Some(color) => ("You".into(), String::new()),
            (None, None) => (color.title().into(), String::new()),
        }
    });
    // The user's own presence is whether this page is online. The opponent's is known only while it is.
    let presence = Memo::new(move |_| {
        let is_here = session.confirmed.read().friends.as_ref().filter(|_| player.get().is_human())?.present
            [color.get()];
        if session.own_side() == Some(color.get()) {
            Some(session.is_online.get())
        } else {
            session.is_online.get().then_some(is_here)
        }
    });
    let picture = move || match Character::of(player.get()) {
        Some(character) => character.portrait().into_any(),
        None => Icon::Person.view().into_any(),
    };
    let is_to_move = move || !session.confirmed.read().is_over() && session.turn() == color.get();
    let captured = Memo::new(move |_| {
        let mut pieces = session.scene.read().captured.clone();
        pieces.retain(|piece| piece.color != color.get());
        pieces.sort_by_key(|piece| piece.role);
        pieces
    });
    let spoken_captured = move || {
        let names: Vec<_> = captured.read().iter().map(|piece| piece.role.to_string()).collect();
        format!("Captured: {}", if names.is_empty() { "nothing".into() } else { names.join(", ") })
    };
    let captured_group = |alike: &[Piece]| {
        let count = (alike.len() > 1).then_some(alike.len());
        view! { <span><i class=piece_class(alike[0]) />{count}</span> }
    };
    // The lead is counted from the board. Counting captures would miss sacrifices and promotions.
    let lead = move || Some(color.get().sign() * session.scene.read().frame.balance).filter(|&lead| lead > 0);
    view! {
        <div
            class="player"
            class:to-move=is_to_move
            class:thinking=move || is_to_move() && session.confirmed.read().thinking
            data-color=move || color.get().name()
        >
            <span class="avatar" class:present=move || presence.get() == Some(true)>
                {live(picture)}
            </span>
            <span class="identity">
                <b><bdi>{live(move || title.get().0)}</bdi></b>
                <span class="strength">{live(move || title.get().1)}</span>
                <span class="away" aria-live="polite">{live(move || (presence.get() == Some(false)).then_some("Disconnected"))}</span>
            </span>
            <span class="material">
                <span class="trophies" role="img" aria-label=spoken_captured>
                    {live(move || captured.read().chunk_by(|a, b| a == b).map(captured_group).collect_view())}
                </span>
                <span class="lead">{live(move || lead().map(|lead| format!("+{lead}")))}</span>
            </span>
            {session.confirmed.read_untracked().clock.map(|_| view! { <Clock session color /> })}
        </div>
    }
}
