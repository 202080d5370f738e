//! How the game stands, in words, and anything that has gone wrong.

use engine::{Color, Variant};
use leptos::prelude::*;

use super::session::Session;
use crate::model::{MoveKind, Outcome, Snapshot};

#[component]
pub fn Status(session: Session) -> impl IntoView {
    let words = Memo::new(move |_| match ending(&session.confirmed.read()) {
        Some(words) => words,
        None if session.is_browsing() => ("An earlier position".into(), "Step forward to play on".into()),
        None => progress(session),
    });
    let badge = move || {
        let game = session.confirmed.read();
        match (game.is_over(), game.winner) {
            (false, _) => (format!("piece {} king", session.scene.read().frame.turn), ""),
            (true, Some(Color::White)) => ("result".into(), "1–0"),
            (true, Some(Color::Black)) => ("result".into(), "0–1"),
            (true, None) => ("result".into(), "½–½"),
        }
    };
    view! {
        <div class="status">
            <i class=move || badge().0 aria-hidden="true">{move || badge().1}</i>
            <div role="status">
                <strong>{move || words.get().0}</strong>
                <span>{move || words.get().1}</span>
            </div>
        </div>
    }
}

/// A headline and a second line.
type Words = (String, String);

fn ending(game: &Snapshot) -> Option<Words> {
    let wins = game.winner.map(|winner| format!("{} wins", winner.title())).unwrap_or_default();
    let (headline, detail) = match game.outcome {
        Outcome::Ongoing => return None,
        Outcome::Checkmate => ("Checkmate", wins),
        Outcome::Resignation if game.winner == Some(Color::White) => ("Black resigned", wins),
        Outcome::Resignation => ("White resigned", wins),
        Outcome::Stalemate => ("Stalemate", format!("Draw: {} has no legal move", game.turn.title())),
        Outcome::Repetition => ("Draw", "By threefold repetition".into()),
        Outcome::FiftyMove => ("Draw", "By the fifty-move rule".into()),
        Outcome::InsufficientMaterial => ("Draw", "By insufficient material".into()),
    };
    Some((headline.into(), detail))
}

fn progress(session: Session) -> Words {
    let (game, turn) = (session.confirmed.read(), session.turn());
    let is_check = session.pending.read().as_ref().map_or(game.check, |mv| mv.after.check).is_some();
    let headline = format!("{}{} to move", if is_check { "Check! " } else { "" }, turn.title());
    let detail = match session.hint.get() {
        Some(hint) => match hint.becomes.filter(|_| hint.kind == MoveKind::Sacrifice) {
            Some(piece) => format!("Hint: {}, for a {}", hint.notation, piece.role),
            None => format!("Hint: {}", hint.notation),
        },
        None if game.paused && !game.thinking => "Paused".into(),
        None if !game.player(turn).is_human() => "The engine is thinking…".into(),
        None if game.lone_human().is_some() => format!("Your turn · {}", variant_title(game.variant)),
        None => variant_title(game.variant).into(),
    };
    (headline, detail)
}

pub fn variant_title(variant: Variant) -> &'static str {
    match variant {
        Variant::Sacrifice => "Sacrifice chess",
        Variant::Chess => "Standard chess",
    }
}

#[component]
pub fn Notices(session: Session) -> impl IntoView {
    const OFFLINE: &str = "The server cannot be reached, so no move can be made. Reconnecting…";
    let message = move || if session.is_online.get() { session.notice.get() } else { Some(OFFLINE.into()) };
    let fault = move || {
        let fault = session.confirmed.read().fault.clone()?;
        Some(view! {
            <p class="notice">
                "The engine could not move. " {fault}
                <button type="button" class="button" on:click=move |_| session.refresh()>"Try again"</button>
            </p>
        })
    };
    view! {
        <div class="notices" role="alert">
            {move || message().map(|message| view! { <p class="notice">{message}</p> })}
            {fault}
        </div>
    }
}
