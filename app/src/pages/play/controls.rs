//! The panel's buttons.

use leptos::prelude::*;
use model::{Aid, Choices, Proposal};

use super::confirm::{ConfirmedAction, Confirmer};
use super::session::Session;
use super::share::Share;
use crate::arena::{Step, Stepper};
use crate::flow::{For, Show, live};
use crate::new_game::NewGame;
use crate::widgets::{Icon, Tool, busy};

/// Buttons that change what is shown, and leave the game alone.
#[component]
pub fn Navigation(session: Session, confirmer: Confirmer) -> impl IntoView {
    let has_earlier = move || session.scene.read().ply > 0;
    let has_later = move || session.is_browsing();
    let step = move |step: Step| match step {
        Step::Flip => session.flip(),
        Step::First => session.browse(0),
        Step::Previous => session.browse_by(-1),
        Step::Next => session.browse_by(1),
        Step::Last => session.show_latest(),
    };
    let allows_advice = move || session.confirmed.read().allows_advice();
    let plays_engine =
        session.confirmed.with_untracked(|game| game.is_host && game.engine_opponent().is_some());
    let coach = move || {
        view! {
            <Tool
                icon=Icon::Speech
                label="Coach"
                action=move || confirmer.ask(ConfirmedAction::Help(Aid::Coach))
                enabled=move || !session.confirmed.read().is_over()
                attr:aria-pressed=move || confirmer.coach.is_on.get().to_string()
            />
        }
    };
    view! {
        <Stepper on_step=step has_earlier has_later>
            {plays_engine.then(coach)}
            <Tool
                icon=Icon::Gauge
                label="Evaluation"
                action=move || confirmer.ask(ConfirmedAction::Help(Aid::Evaluation))
                enabled=allows_advice
                attr:aria-pressed=move || confirmer.bar.is_on.get().to_string()
            />
            <Share session />
        </Stepper>
    }
}

/// The user's part in this game, which decides the buttons that they get.
#[derive(Clone, Copy, PartialEq)]
enum Viewer {
    Player,
    Friend,
    /// Whoever set two engines to play each other.
    EngineHost,
    Spectator,
}

/// The buttons that act on the game, and any confirmation that covers them.
#[component]
pub fn Controls(session: Session, confirmer: Confirmer, choices: Memo<Choices>) -> impl IntoView {
    let viewer = Memo::new(move |_| {
        match session.confirmed.with(|game| (game.is_host, game.seats.is_empty(), game.open_seat())) {
            (true, false, _) => Viewer::Player,
            (true, true, _) => Viewer::EngineHost,
            (false, false, None) => Viewer::Friend,
            _ => Viewer::Spectator,
        }
    });
    let tools = move || match viewer.get() {
        Viewer::Spectator => ().into_any(),
        Viewer::Friend => view! { <FriendTools session confirmer /> }.into_any(),
        viewer => view! { <HostTools session confirmer plays=viewer == Viewer::Player /> }.into_any(),
    };
    let is_in_tournament = Memo::new(move |_| {
        session
            .confirmed
            .with(|game| game.tournament().is_some() && !game.is_over() && !game.seats.is_empty())
    });
    let is_idle = move || session.confirmed.with(|game| game.is_over() || game.id.is_none());
    view! {
        <div class="controls" class:idle=is_idle>
            <div class="tools" class:in-tournament=is_in_tournament>{live(tools)}{live(move || (!is_in_tournament.get()).then(|| view! { <NewGame defaults=choices.get() /> }))}</div>
            <For each=move || confirmer.question.get() key=|&action| action children=move |action| confirmer.confirmation(action) />
        </div>
    }
}

#[component]
fn DrawWithEngine(session: Session, confirmer: Confirmer) -> impl IntoView {
    let is_possible = move || !session.confirmed.read().is_over() && session.has_moved();
    view! { <Tool icon=Icon::Equal label="Draw" action=move || confirmer.ask(ConfirmedAction::OfferDraw) enabled=is_possible /> }
}

/// The buttons for a game that the user runs alone. `plays` is false when two engines play.
#[component]
fn HostTools(session: Session, confirmer: Confirmer, plays: bool) -> impl IntoView {
    let game = session.confirmed;
    let is_ongoing = move || !game.read().is_over();
    let has_begun = move || session.ply_count() > 0 || game.read().is_over();
    let can_undo = move || game.read().can_undo || session.pending.read().is_some();
    let is_paused = Memo::new(move |_| game.read().paused);
    let for_people = move || {
        view! {
            <Tool icon=Icon::Hint label="Hint" action=move || confirmer.ask(ConfirmedAction::Help(Aid::Hint)) enabled=move || session.can_move() attr:aria-busy=move || busy(session.awaits_advice.get()) />
            {game.read_untracked().engine_opponent().map(|_| view! { <DrawWithEngine session confirmer /> })}
            <Tool icon=Icon::Flag label="Resign" action=move || confirmer.ask(ConfirmedAction::Resign(session.resigner())) enabled=is_ongoing />
        }
    };
    let for_engines = move || {
        view! {
            {live(move || {
                let icon = if is_paused.get() { Icon::Resume } else { Icon::Pause };
                let label = if is_paused.get() { "Resume" } else { "Pause" };
                view! { <Tool icon label action=move || session.pause(!is_paused.get()) enabled=is_ongoing /> }
            })}
            <Tool icon=Icon::Step label="Step" action=move || session.step() enabled=is_ongoing />
        }
    };
    view! {
        <Tool icon=Icon::Undo label="Undo" action=move || confirmer.ask(ConfirmedAction::Help(Aid::Undo)) enabled=can_undo />
        {if plays { for_people().into_any() } else { for_engines().into_any() }}
        <Tool icon=Icon::Restart label="Restart" action=move || confirmer.ask(ConfirmedAction::Restart) enabled=has_begun />
    }
}

/// The buttons for a game against a friend, or in a tournament, where the opponent may be the engine.
#[component]
fn FriendTools(session: Session, confirmer: Confirmer) -> impl IntoView {
    let game = session.confirmed;
    let is_ongoing = move || !game.read().is_over();
    let can_abort = move || game.read().friends.as_ref().is_some_and(|friends| friends.can_abort);
    let offer = move |icon: Icon, label: &'static str, kind: Proposal| {
        view! { <Tool icon label action=move || session.propose(kind) enabled=move || session.may_offer(kind) /> }
    };
    view! {
        {game.read_untracked().tournament().is_none().then(|| offer(Icon::Undo, "Takeback", Proposal::Takeback))}
        {if game.read_untracked().engine_opponent().is_some() {
            view! { <DrawWithEngine session confirmer /> }.into_any()
        } else {
            offer(Icon::Equal, "Offer draw", Proposal::Draw).into_any()
        }}
        <Tool icon=Icon::Flag label="Resign" action=move || confirmer.ask(ConfirmedAction::Resign(session.resigner())) enabled=is_ongoing />
        <Show when=can_abort>
            <Tool icon=Icon::Cross label="Abort" action=move || session.abort() />
        </Show>
    }
}
