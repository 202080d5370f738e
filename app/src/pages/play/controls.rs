//! The panel's buttons.

use engine::Color;
use leptos::prelude::*;
use model::Proposal;

use super::session::Session;
use super::share::Share;
use crate::arena::{Step, Stepper};
use crate::flow::{For, Show, live};
use crate::paths;
use crate::settings::Settings;
use crate::task::on_change;
use crate::widgets::{Confirmation, Icon, Tool};

/// Buttons that change what is shown, and leave the game alone.
#[component]
pub fn Navigation(session: Session) -> impl IntoView {
    let settings = Settings::current();
    let has_earlier = move || session.scene.read().ply > 0;
    let has_later = move || session.is_browsing();
    let step = move |step: Step| match step {
        Step::Flip => session.flip(),
        Step::First => session.browse(0),
        Step::Previous => session.browse_by(-1),
        Step::Next => session.browse_by(1),
        Step::Last => session.follow_the_game(),
    };
    let allows_analysis = move || session.confirmed.read().allows_analysis();
    let has_analysis = session.confirmed.read_untracked().variant.style().has_analysis;
    view! {
        <Stepper on_step=step has_earlier has_later>
            {has_analysis.then(|| view! {
                <Tool
                    icon=Icon::Gauge
                    label="Evaluation"
                    action=move || settings.change(|own| own.evaluation = !settings.get_untracked().evaluation)
                    enabled=allows_analysis
                    attr:aria-pressed=move || (settings.get().evaluation && allows_analysis()).to_string()
                />
            })}
            <Share session />
        </Stepper>
    }
}

/// The way from a finished game to what can be learned from it.
#[component]
pub fn Afterwards(session: Session) -> impl IntoView {
    let is_over = Memo::new(move |_| {
        session.confirmed.with(|game| game.is_over() && game.ply > 0 && game.allows_analysis())
    });
    view! {
        <Show when=move || is_over.get()>
            <div class="afterwards">
                <a class="button primary" href=move || analysis_path(session).map(|path| path + "&review=1")>"Review game"</a>
                <a class="button" href=move || analysis_path(session)>"Analyse"</a>
            </div>
        </Show>
    }
}

/// The game on the analysis board, at the move and from the side that are shown.
pub fn analysis_path(session: Session) -> Option<String> {
    let id = session.confirmed.read().id.clone()?;
    Some(format!("{}?ply={}&side={}", paths::analysis(&id), session.scene.read().ply, session.bottom.get()))
}

/// An action that throws a game away, and so is confirmed first.
#[derive(Clone, Copy, Hash)]
enum ConfirmedAction {
    Resign(Color),
    Restart,
}

/// What the user is to this game, which decides their buttons.
#[derive(Clone, Copy, PartialEq)]
enum Viewer {
    Player,
    Friend,
    /// Whoever set two engines to play each other.
    EngineHost,
    Spectator,
}

#[component]
pub fn Controls(session: Session) -> impl IntoView {
    let viewer = Memo::new(move |_| {
        match session.confirmed.with(|game| (game.is_host, game.seats.is_empty(), game.open_seat())) {
            (true, false, _) => Viewer::Player,
            (true, true, _) => Viewer::EngineHost,
            (false, false, None) => Viewer::Friend,
            _ => Viewer::Spectator,
        }
    });
    let asking = RwSignal::new(None::<ConfirmedAction>);
    // A question belongs to the position that it was asked in.
    let position = Memo::new(move |_| (session.length(), session.confirmed.read().outcome));
    on_change(move || position.get(), move |_, _| asking.set(None));
    let tools = move || match viewer.get() {
        Viewer::Friend => view! { <FriendTools session asking /> }.into_any(),
        viewer => view! { <HostTools session asking plays=viewer == Viewer::Player /> }.into_any(),
    };
    let confirmation = move |action: ConfirmedAction| {
        let (question, answer) = match action {
            ConfirmedAction::Resign(color) => (format!("Give up as {}?", color.title()), "Yes, resign"),
            ConfirmedAction::Restart => ("Erase these moves?".into(), "Yes, restart"),
        };
        let perform = move || match action {
            ConfirmedAction::Resign(color) => session.resign(color),
            ConfirmedAction::Restart => session.restart(),
        };
        view! { <Confirmation question answer on_confirm=perform on_close=move || asking.set(None) /> }
    };
    view! {
        <Show when=move || viewer.get() != Viewer::Spectator>
            <div class="controls">
                <div class="tools">{live(tools)}</div>
                <For each=move || asking.get() key=|&action| action children=confirmation />
            </div>
        </Show>
    }
}

#[component]
fn HostTools(session: Session, asking: RwSignal<Option<ConfirmedAction>>, plays: bool) -> impl IntoView {
    let game = session.confirmed;
    let is_ongoing = move || !game.read().is_over();
    let has_begun = move || session.length() > 0 || game.read().is_over();
    let can_undo = move || game.read().can_undo || session.pending.read().is_some();
    let is_paused = Memo::new(move |_| game.read().paused);
    let for_people = move || {
        view! {
            <Tool icon=Icon::Hint label="Hint" action=move || session.ask_for_hint() enabled=move || session.can_move() />
            <Tool icon=Icon::Flag label="Resign" action=move || asking.set(Some(ConfirmedAction::Resign(session.resigner()))) enabled=is_ongoing />
        }
    };
    let for_engines = move || {
        view! {
            {live(move || {
                let (icon, label) = if is_paused.get() { (Icon::Resume, "Resume") } else { (Icon::Pause, "Pause") };
                view! { <Tool icon label action=move || session.pause(!is_paused.get()) enabled=is_ongoing /> }
            })}
            <Tool icon=Icon::Step label="Step" action=move || session.step() enabled=is_ongoing />
        }
    };
    view! {
        <Tool icon=Icon::Undo label="Undo" action=move || session.undo() enabled=can_undo />
        {if plays { for_people().into_any() } else { for_engines().into_any() }}
        <Tool icon=Icon::Restart label="Restart" action=move || asking.set(Some(ConfirmedAction::Restart)) enabled=has_begun />
    }
}

#[component]
fn FriendTools(session: Session, asking: RwSignal<Option<ConfirmedAction>>) -> impl IntoView {
    let game = session.confirmed;
    let is_ongoing = move || !game.read().is_over();
    let has_moved =
        move || game.read().history.iter().take(2).any(|mv| Some(mv.piece.color) == session.own_side());
    let can_abort = move || game.read().friends.as_ref().is_some_and(|friends| friends.can_abort);
    let may_offer = move |kind: Proposal| {
        let is_free = game.read().friends.as_ref().is_some_and(|friends| {
            friends.rematch.is_none()
                && !friends
                    .offers
                    .iter()
                    .any(|offer| offer.kind == kind && Some(offer.by) == session.own_side())
        });
        is_free && is_ongoing() != (kind == Proposal::Rematch) && (kind != Proposal::Takeback || has_moved())
    };
    let offer = move |icon: Icon, label: &'static str, kind: Proposal| {
        view! { <Tool icon label action=move || session.propose(kind) enabled=move || may_offer(kind) /> }
    };
    view! {
        {offer(Icon::Undo, "Takeback", Proposal::Takeback)}
        {offer(Icon::Equal, "Offer draw", Proposal::Draw)}
        <Tool icon=Icon::Flag label="Resign" action=move || asking.set(Some(ConfirmedAction::Resign(session.resigner()))) enabled=is_ongoing />
        <Show when=can_abort fallback=move || offer(Icon::Restart, "Rematch", Proposal::Rematch)>
            <Tool icon=Icon::Cross label="Abort" action=move || session.abort() />
        </Show>
    }
}
