//! A player's name, with the pieces that they have captured and their lead in material.

use engine::{Color, Piece};
use leptos::prelude::*;

use super::session::Session;
use crate::model::Player;
use crate::widgets::{Icon, piece_class};

#[component]
pub fn PlayerBar(session: Session, #[prop(into)] color: Signal<Color>) -> impl IntoView {
    let player = Memo::new(move |_| session.confirmed.read().player(color.get()));
    let title = move || match player.get() {
        Player::Human if session.confirmed.read().lone_human().is_some() => ("You", String::new()),
        Player::Human => (color.get().title(), String::new()),
        Player::Level(level) => (level.name(), format!("Level {}", level.number())),
        Player::Custom { depth, millis } => {
            ("Hoplite", format!("Depth {depth}, {} s", f64::from(millis) / 1000.0))
        }
    };
    let is_to_move = move || !session.confirmed.read().is_over() && session.turn() == color.get();
    let trophies = Memo::new(move |_| {
        let mut pieces = session.scene.read().captured.clone();
        pieces.retain(|piece| piece.color != color.get());
        pieces.sort_by_key(|piece| piece.role);
        pieces
    });
    let spoken_trophies = move || {
        let names: Vec<_> = trophies.read().iter().map(|piece| piece.role.name()).collect();
        format!("Captured: {}", if names.is_empty() { "nothing".into() } else { names.join(", ") })
    };
    let trophy = |alike: &[Piece]| {
        let count = (alike.len() > 1).then_some(alike.len());
        view! { <span><i class=piece_class(alike[0]) />{count}</span> }
    };
    // Counted from the board, not from the captures, which sacrifices and promotions would falsify.
    let lead = move || Some(color.get().sign() * session.scene.read().frame.balance).filter(|&lead| lead > 0);
    view! {
        <div
            class="player"
            class:to-move=is_to_move
            class:thinking=move || is_to_move() && session.confirmed.read().thinking
            data-color=move || color.get().name()
        >
            <span class="avatar">{move || if player.get().is_human() { Icon::Person } else { Icon::Shield }.view()}</span>
            <b>{move || title().0}</b>
            <span class="strength">{move || title().1}</span>
            <span class="trophies" role="img" aria-label=spoken_trophies>
                {move || trophies.read().chunk_by(|a, b| a == b).map(trophy).collect_view()}
            </span>
            <span class="lead">{move || lead().map(|lead| format!("+{lead}"))}</span>
        </div>
    }
}
