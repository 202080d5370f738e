//! The panel's buttons.

use leptos::html::Button;
use leptos::prelude::*;

use super::session::Session;
use crate::settings::Settings;
use crate::widgets::{Icon, Tool, focus};

/// Buttons that change what is shown, and leave the game alone.
#[component]
pub fn Navigation(session: Session) -> impl IntoView {
    let settings = Settings::current();
    let has_earlier = move || session.scene.read().ply > 0;
    let has_later = move || session.is_browsing();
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
                attr:aria-pressed=move || settings.get().evaluation.to_string()
            />
        </div>
    }
}

/// An action that throws a game away, and so is confirmed first.
#[derive(Clone, Copy, PartialEq)]
enum Drastic {
    Resign,
    Restart,
}

#[component]
pub fn Controls(session: Session) -> impl IntoView {
    let game = session.confirmed;
    let asking = RwSignal::new(None::<Drastic>);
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
        <div class="controls">
            <div class="tools">
                <Tool icon=Icon::Undo label="Undo" action=move || session.undo() enabled=can_undo />
                {if game.read_untracked().has_human() { for_people().into_any() } else { for_engines().into_any() }}
                <Tool icon=Icon::Restart label="Restart" action=move || asking.set(Some(Drastic::Restart)) enabled=has_begun />
            </div>
            <For each=move || asking.get() key=|&action| action as u8 let:action>
                <Confirmation session action asking />
            </For>
        </div>
    }
}

#[component]
fn Confirmation(session: Session, action: Drastic, asking: RwSignal<Option<Drastic>>) -> impl IntoView {
    let (question, answer, perform): (_, _, fn(Session)) = match action {
        Drastic::Resign => (
            format!("Give up as {}?", untrack(|| session.resigner()).title()),
            "Yes, resign",
            Session::resign,
        ),
        Drastic::Restart => ("Erase these moves?".into(), "Yes, restart", Session::restart),
    };
    let opener = StoredValue::new_local(document().active_element());
    let close = move || {
        focus(opener.get_value());
        asking.set(None);
    };
    let cancel = NodeRef::<Button>::new();
    cancel.on_load(|button| request_animation_frame(move || _ = button.focus()));
    view! {
        <div
            class="confirmation"
            role="group"
            aria-label=question.clone()
            on:keydown=move |event| {
                if event.key() == "Escape" {
                    close();
                }
            }
        >
            // The answer lies away from the button that asked, so a double click cannot give it.
            <button
                type="button"
                class="button danger"
                on:click=move |_| {
                    perform(session);
                    close();
                }
            >
                {answer}
            </button>
            <span>{question.clone()}</span>
            <button type="button" class="button" node_ref=cancel on:click=move |_| close()>"No"</button>
        </div>
    }
}
