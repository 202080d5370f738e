//! The panel's buttons.

use leptos::prelude::*;

use super::session::Session;
use super::share::Share;
use crate::model::Proposal;
use crate::settings::Settings;
use crate::widgets::{Confirmation, Icon, Tool};

/// Buttons that change what is shown, and leave the game alone.
#[component]
pub fn Navigation(session: Session) -> impl IntoView {
    let settings = Settings::current();
    let has_earlier = move || session.scene.read().ply > 0;
    let has_later = move || session.is_browsing();
    let allows_advice = move || session.confirmed.read().allows_advice();
    view! {
        <div class="navigation">
            <Tool icon=Icon::Flip label="Flip board" action=move || session.flip() />
            <Tool icon=Icon::First label="Start position" action=move || session.browse(0) enabled=has_earlier />
            <Tool icon=Icon::Previous label="Previous move" action=move || session.browse_by(-1) enabled=has_earlier />
            <Tool icon=Icon::Next label="Next move" action=move || session.browse_by(1) enabled=has_later />
            <Tool icon=Icon::Last label="Latest move" action=move || session.follow_the_game() enabled=has_later />
            <Tool
                icon=Icon::Gauge
                label="Evaluation"
                action=move || settings.update(|settings| settings.evaluation = !settings.evaluation)
                enabled=allows_advice
                attr:aria-pressed=move || (settings.get().evaluation && allows_advice()).to_string()
            />
            <Share session />
        </div>
    }
}

/// An action that throws a game away, and so is confirmed first.
#[derive(Clone, Copy, PartialEq)]
enum Drastic {
    Resign,
    Restart,
}

/// What the user is to this game, which decides their buttons.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Player,
    Friend,
    /// The host of two engines.
    Arbiter,
    Spectator,
}

#[component]
pub fn Controls(session: Session) -> impl IntoView {
    let part = Memo::new(move |_| {
        match session.confirmed.with(|game| (game.is_host, game.seats.is_empty(), game.open_seat())) {
            (true, false, _) => Part::Player,
            (true, true, _) => Part::Arbiter,
            (false, false, None) => Part::Friend,
            _ => Part::Spectator,
        }
    });
    let asking = RwSignal::new(None::<Drastic>);
    let tools = move || match part.get() {
        Part::Friend => view! { <FriendTools session asking /> }.into_any(),
        part => view! { <HostTools session asking plays=part == Part::Player /> }.into_any(),
    };
    let confirmation = move |action: Drastic| {
        let (question, answer, perform): (_, _, fn(Session)) = match action {
            Drastic::Resign => (
                format!("Give up as {}?", untrack(|| session.resigner()).title()),
                "Yes, resign",
                Session::resign,
            ),
            Drastic::Restart => ("Erase these moves?".into(), "Yes, restart", Session::restart),
        };
        view! { <Confirmation question answer on_confirm=move || perform(session) on_close=move || asking.set(None) /> }
    };
    view! {
        <Show when=move || part.get() != Part::Spectator>
            <div class="controls">
                <div class="tools">{tools}</div>
                <For each=move || asking.get() key=|&action| action as u8 children=confirmation />
            </div>
        </Show>
    }
}

#[component]
fn HostTools(session: Session, asking: RwSignal<Option<Drastic>>, plays: bool) -> impl IntoView {
    let game = session.confirmed;
    let is_ongoing = move || !game.read().is_over();
    let has_begun = move || session.length() > 0 || game.read().is_over();
    let can_undo = move || game.read().can_undo || session.pending.read().is_some();
    let is_paused = Memo::new(move |_| game.read().paused);
    let for_people = move || {
        view! {
            <Tool icon=Icon::Hint label="Hint" action=move || session.ask_for_hint() enabled=move || session.can_move() />
            <Tool icon=Icon::Flag label="Resign" action=move || asking.set(Some(Drastic::Resign)) enabled=is_ongoing />
        }
    };
    let for_engines = move || {
        view! {
            {move || {
                let (icon, label) = if is_paused.get() { (Icon::Resume, "Resume") } else { (Icon::Pause, "Pause") };
                view! { <Tool icon label action=move || session.pause(!is_paused.get()) enabled=is_ongoing /> }
            }}
            <Tool icon=Icon::Step label="Step" action=move || session.step() enabled=is_ongoing />
        }
    };
    view! {
        <Tool icon=Icon::Undo label="Undo" action=move || session.undo() enabled=can_undo />
        {if plays { for_people().into_any() } else { for_engines().into_any() }}
        <Tool icon=Icon::Restart label="Restart" action=move || asking.set(Some(Drastic::Restart)) enabled=has_begun />
    }
}

#[component]
fn FriendTools(session: Session, asking: RwSignal<Option<Drastic>>) -> impl IntoView {
    let game = session.confirmed;
    let is_ongoing = move || !game.read().is_over();
    let has_moved =
        move || game.read().history.iter().take(2).any(|mv| Some(mv.piece.color) == session.own_side());
    let may_offer = move |kind: Proposal| {
        let is_free = game.read().friends.as_ref().is_some_and(|friends| {
            friends.rematch.is_none()
                && friends.offer.is_none_or(|offer| Some(offer.by) != session.own_side())
        });
        is_free && is_ongoing() != (kind == Proposal::Rematch) && (kind != Proposal::Takeback || has_moved())
    };
    let offer = move |icon: Icon, label: &'static str, kind: Proposal| {
        view! { <Tool icon label action=move || session.propose(kind) enabled=move || may_offer(kind) /> }
    };
    view! {
        {offer(Icon::Undo, "Takeback", Proposal::Takeback)}
        {offer(Icon::Equal, "Offer draw", Proposal::Draw)}
        <Tool icon=Icon::Flag label="Resign" action=move || asking.set(Some(Drastic::Resign)) enabled=is_ongoing />
        {offer(Icon::Restart, "Rematch", Proposal::Rematch)}
    }
}
