//! How the game stands, in words, and anything that has gone wrong.

use leptos::prelude::*;
use model::{Aid, MoveKind, Player, Snapshot, TournamentGame, clock_reading};

use super::ending::{self, StatusText, has_won};
use super::outbox::Delivery;
use super::session::Session;
use crate::flow::live;
use crate::paths;
use crate::widgets::{Character, OFFLINE, busy, piece_class};

/// The status line: whose turn it is, or how the game ended.
#[component]
pub fn Status(session: Session) -> impl IntoView {
    let words = Memo::new(move |_| match ending::words(&session.confirmed.read()) {
        Some(words) => words,
        None if session.is_browsing() => ("An earlier position".into(), "Step forward to continue".into()),
        None => ongoing_text(session),
    });
    let emblem = move || {
        let game = session.confirmed.read();
        piece_class(game.variant.style().emblem.of(game.winner.unwrap_or(session.scene.read().frame.turn)))
    };
    let score =
        Memo::new(move |_| session.confirmed.with(|game| game.outcome.score(game.winner, game.variant)));
    let own_result =
        move || has_won(&session.confirmed.read()).map(|has_won| if has_won { "won" } else { "lost" });
    view! {
        <div class="status" class:over=move || score.get().is_some() data-fate=own_result>
            <i class=emblem aria-hidden="true" />
            <div role="status">
                <strong>{live(move || words.get().0)}</strong>
                <span>{live(move || words.get().1)}</span>
            </div>
            <b class="score" aria-hidden="true">{live(move || score.get())}</b>
        </div>
    }
}

/// The opening's name, and whether the game is rated.
#[component]
pub fn OpeningAndRating(session: Session, has_bar: Memo<bool>) -> impl IntoView {
    let rating_status = move || {
        let game = session.confirmed.read();
        match game.aid.or((has_bar.get() && session.is_rating_at_stake()).then_some(Aid::Evaluation)) {
            Some(Aid::Undo) => Some("Unrated: undo"),
            Some(Aid::Coach) => Some("Unrated: coached"),
            Some(Aid::PlayOn) => Some("Your win still counts"),
            Some(Aid::Hint) => Some("Unrated: hint"),
            Some(Aid::Evaluation) => Some("Unrated: engine on"),
            None if game.occasion.is_some() && game.is_over() && game.ply < Snapshot::LEAST_RATED_PLIES => {
                None
            }
            None if game.occasion.is_some() => game.friends.as_ref().map(|_| "Club rated"),
            None if game.is_rated && game.is_over() && game.ply < Snapshot::LEAST_RATED_PLIES => {
                Some("Unrated: too short")
            }
            None if game.is_rated => Some("Rated"),
            None => why_unrated_from_the_start(&game),
        }
    };
    let tournament = session.confirmed.read_untracked().tournament().cloned().map(|TournamentGame { id, name, round, .. }| {
        view! { <p class="occasion"><a href=paths::tournament(&id)><bdi>{name}</bdi></a>{format!(" · round {round}")}</p> }
    });
    view! {
        {tournament}
        <div class="facts">
            <p class="opening">{live(move || session.confirmed.read().opening.as_ref().map(ToString::to_string))}</p>
            <p class="stakes" aria-live="polite">{live(rating_status)}</p>
        </div>
    }
}

/// Says why the user's game was never rated. A game that they only watch or read needs no reason.
fn why_unrated_from_the_start(game: &Snapshot) -> Option<&'static str> {
    let own = *game.seats.first()?;
    Some(match game.player(!own) {
        _ if game.odds.is_some() => "Unrated: odds game",
        Player::Level(_) | Player::Matched(_) => "Unrated: set position",
        Player::Custom { .. } => "Unrated: custom engine",
        Player::Human | Player::Open => "Unrated: casual game",
    })
}

/// Describes a game that is still going on.
fn ongoing_text(session: Session) -> StatusText {
    let game = session.confirmed.read();
    let turn = session.turn();
    if game.open_seat().is_some() {
        if game.seats.is_empty() && !game.can_join() {
            return ("Waiting for a player".into(), format!("Watching · {}", game.variant.title()));
        }
        let headline = if game.seats.is_empty() { "A seat is free" } else { "Waiting for your friend" };
        return (headline.into(), "The first to accept takes the seat".into());
    }
    let is_check = session.pending.read().as_ref().map_or(game.check, |mv| mv.after.check).is_some();
    let headline = format!("{}{} to move", if is_check { "Check! " } else { "" }, turn.title());
    let detail = match session.hint.get() {
        _ if session.is_jumping.get() => "Keep jumping".into(),
        Some(hint) => match hint.becomes.filter(|_| hint.kind == MoveKind::Sacrifice) {
            Some(piece) => format!("Hint: {}, making a {}", hint.notation, piece.role),
            None => format!("Hint: {}", hint.notation),
        },
        None if session.awaits_advice.get() => "Looking for a hint…".into(),
        None if game.paused && !game.thinking => "Paused".into(),
        None if game.player(turn).is_engine() => "The engine is thinking…".into(),
        None if let Some(millis) = game.first_move_millis => {
            let left = clock_reading(millis.saturating_sub(session.snapshot_age.get()).div_ceil(1000));
            let whose = if game.own_side() == Some(turn) { "your" } else { "the" };
            format!("{left} left for {whose} first move")
        }
        None if game.clock.is_some() && session.ply_count() < 2 => {
            "The clocks start once both sides have moved".into()
        }
        None if game.own_side() == Some(turn) => format!("Your turn · {}", game.variant.title()),
        None if game.seats.is_empty() => format!("Watching · {}", game.variant.title()),
        None => game.variant.title().into(),
    };
    (headline, detail)
}

/// The messages under the status line: errors, warnings, and the reason for a hint.
#[component]
pub fn Notices(session: Session, has_bar: Memo<bool>) -> impl IntoView {
    let message = move || if session.is_online.get() { session.notice.get() } else { Some(OFFLINE.into()) };
    let delivery = move || match session.delivery.get() {
        Delivery::Normal => None,
        Delivery::Resending => Some("Your move has not been confirmed. Sending it again…"),
        Delivery::Failed => Some("The server did not confirm your move, so it has been taken back."),
    };
    let failure = move || {
        let message = session.confirmed.read().engine_error.clone()?;
        Some(view! {
        <p class="notice">
            "The engine could not move. " {message}
                <button type="button" class="button" on:click=move |_| session.refresh()>"Try again"</button>
            </p>
        })
    };
    let reason = move || {
        session.hint.read().is_some().then(|| match session.hint_reason.get() {
            Some(reason) => view! { <p class="caution">{reason}</p> }.into_any(),
            None => view! { <button type="button" class="button" aria-busy=move || busy(session.awaits_advice.get()) on:click=move |_| session.ask_why()>"Why that move?"</button> }.into_any(),
        })
    };
    let warning = move || {
        (has_bar.get() && session.is_rating_at_stake() && !session.has_moved())
            .then(|| view! { <p class="caution">"If you move with the evaluation bar on, this game will be unrated."</p> })
    };
    let kept = move || {
        session.is_reopened.get().then(
            || view! { <p class="caution">"The result stands, and the finished game is kept in Games."</p> },
        )
    };
    let declined = move || {
        let opponent = session.confirmed.read().engine_opponent().and_then(Character::of)?;
        session
            .is_draw_declined
            .get()
            .then(|| view! { <p class="caution">{opponent.name}" declines the draw."</p> })
    };
    view! {
        <div class="remarks" aria-live="polite">{live(declined)}{live(kept)}{live(warning)}{live(reason)}</div>
        <div class="notices" role="alert">
            {live(move || message().map(|message| view! { <p class="notice">{message}</p> }))}
            {live(move || delivery().map(|message| view! { <p class="notice">{message}</p> }))}
            {live(failure)}
        </div>
    }
}
