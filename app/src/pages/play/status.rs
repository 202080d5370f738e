//! How the game stands, in words, and anything that has gone wrong.

use leptos::prelude::*;
use model::{MoveKind, Outcome, Snapshot};

use super::requests::Delivery;
use super::session::Session;
use crate::flow::live;
use crate::widgets::{OFFLINE, piece_class};

#[component]
pub fn Status(session: Session) -> impl IntoView {
    let words = Memo::new(move |_| match ending(&session.confirmed.read()) {
        Some(words) => words,
        None if session.is_browsing() => ("An earlier position".into(), "Step forward to play on".into()),
        None => progress(session),
    });
    let badge = move || {
        let game = session.confirmed.read();
        match game.outcome.score(game.winner, game.variant) {
            Some(score) => ("result".into(), score),
            None => (piece_class(game.variant.style().emblem.of(session.scene.read().frame.turn)), ""),
        }
    };
    view! {
        <div class="status">
            <i class=move || badge().0 aria-hidden="true">{live(move || badge().1)}</i>
            <div role="status">
                <strong>{live(move || words.get().0)}</strong>
                <span>{live(move || words.get().1)}</span>
            </div>
        </div>
    }
}

/// A headline and a second line.
type Words = (String, String);

fn ending(game: &Snapshot) -> Option<Words> {
    let wins = game.winner.map(|winner| format!("{} wins", winner.title())).unwrap_or_default();
    let loser = game.winner.map_or(game.turn, |winner| !winner).title();
    let is_drawn = game.winner.is_none();
    let (headline, detail) = match game.outcome {
        Outcome::Ongoing => return None,
        Outcome::Resignation if is_drawn => ("Draw", "Resigned, but the other side could not mate".into()),
        Outcome::Aborted => ("Game aborted", "It has no result".into()),
        Outcome::Resignation => return Some((format!("{loser} resigned"), wins)),
        Outcome::Timeout if is_drawn => {
            return Some((
                format!("{loser} ran out of time"),
                format!("Draw: {} cannot mate", (!game.turn).title()),
            ));
        }
        Outcome::Timeout => return Some((format!("{loser} ran out of time"), wins)),
        Outcome::Abandonment if is_drawn => ("Draw", "Called after a player left".into()),
        Outcome::Abandonment => return Some((format!("{loser} left the game"), wins)),
        Outcome::Recorded if is_drawn => ("Draw", game.variant.title().into()),
        Outcome::Recorded => return Some((wins, game.variant.title().into())),
        Outcome::Unfinished => ("No result", game.variant.title().into()),
        Outcome::Agreement => ("Draw", "By agreement".into()),
        Outcome::Checkmate => ("Checkmate", wins),
        Outcome::Stalemate => ("Stalemate", format!("Draw: {} has no legal move", game.turn.title())),
        Outcome::Repetition => ("Draw", "By threefold repetition".into()),
        Outcome::FiftyMove => ("Draw", "By the fifty-move rule".into()),
        Outcome::FortyMove => ("Draw", "By the forty-move rule".into()),
        Outcome::NoMoves if game.pieces.iter().any(|at| at.piece.color == game.turn) => {
            return Some((wins, format!("{loser} has no move")));
        }
        Outcome::NoMoves => return Some((wins, format!("{loser} has no piece left"))),
        Outcome::InsufficientMaterial => ("Draw", "By insufficient material".into()),
    };
    Some((headline.into(), detail))
}

fn progress(session: Session) -> Words {
    let (game, turn) = (session.confirmed.read(), session.turn());
    if game.open_seat().is_some() {
        let headline = match game.seats.is_empty() {
            true if game.can_join() => "A seat is free",
            true => return ("Waiting for a player".into(), format!("Watching · {}", game.variant.title())),
            false => "Waiting for your friend",
        };
        return (headline.into(), "The first to accept takes the seat".into());
    }
    let is_check = session.pending.read().as_ref().map_or(game.check, |mv| mv.after.check).is_some();
    let headline = format!("{}{} to move", if is_check { "Check! " } else { "" }, turn.title());
    let detail = match session.hint.get() {
        _ if session.is_jumping.get() => "Keep jumping".into(),
        Some(hint) => match hint.becomes.filter(|_| hint.kind == MoveKind::Sacrifice) {
            Some(piece) => format!("Hint: {}, for a {}", hint.notation, piece.role),
            None => format!("Hint: {}", hint.notation),
        },
        None if game.paused && !game.thinking => "Paused".into(),
        None if game.player(turn).is_engine() => "The engine is thinking…".into(),
        None if game.clock.is_some() && session.length() < 2 => "The clocks start after a move each".into(),
        None if game.own_side() == Some(turn) => format!("Your turn · {}", game.variant.title()),
        None if game.seats.is_empty() => format!("Watching · {}", game.variant.title()),
        None => game.variant.title().into(),
    };
    (headline, detail)
}

#[component]
pub fn Notices(session: Session) -> impl IntoView {
    let message = move || if session.is_online.get() { session.notice.get() } else { Some(OFFLINE.into()) };
    let delivery = move || match session.delivery.get() {
        Delivery::Prompt => None,
        Delivery::Resending => Some("Your move has not been confirmed. Sending it again…"),
        Delivery::Failed => Some("The server did not confirm your move, so it has been taken back."),
    };
    let fault = move || {
        let fault = session.confirmed.read().fault.clone()?;
        Some(view! {
            <p class="notice">
                "The engine could not move. " {fault}
                <button type="button" class="button" on:click=move |_| session.refresh()>"Try again"</button>
            </p>
        })
    };
    let reason = move || {
        let has_reason =
            session.hint.read().is_some() && session.confirmed.read().variant.style().has_analysis;
        has_reason.then(|| match session.hint_reason.get() {
            Some(reason) => view! { <p class="caution">{reason}</p> }.into_any(),
            None => view! { <button type="button" class="button" on:click=move |_| session.ask_why()>"Why that move?"</button> }.into_any(),
        })
    };
    view! {
        <div class="hint-reason" aria-live="polite">{live(reason)}</div>
        <div class="notices" role="alert">
            {live(move || message().map(|message| view! { <p class="notice">{message}</p> }))}
            {live(move || delivery().map(|message| view! { <p class="notice">{message}</p> }))}
            {live(fault)}
        </div>
    }
}
