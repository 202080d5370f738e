//! Asking before an action that the user might regret.

use engine::Color;
use leptos::prelude::*;
use model::Aid;

use super::evaluation::BarSwitch;
use super::session::Session;
use crate::task::on_change;
use crate::widgets::Confirmation;

/// An action that throws a game or its rating away, and so is confirmed first.
#[derive(Clone, Copy, Hash)]
pub enum ConfirmedAction {
    Resign(Color),
    Restart,
    Help(Aid),
}

/// The question that lies over the buttons, if one does.
#[derive(Clone, Copy)]
pub struct Asking {
    pub question: RwSignal<Option<ConfirmedAction>>,
    session: Session,
    pub bar: BarSwitch,
}

impl Asking {
    pub fn new(session: Session, bar: BarSwitch) -> Asking {
        let question = RwSignal::new(None);
        let position = Memo::new(move |_| (session.length(), session.confirmed.read().outcome));
        // A question belongs to the position that it was asked in, but one about help outlasts the engine's reply.
        on_change(
            move || position.get(),
            move |_, _| {
                _ = question
                    .write()
                    .take_if(|asked| !matches!(asked, ConfirmedAction::Help(_)) || !session.is_at_stake());
            },
        );
        Asking { question, session, bar }
    }

    pub fn ask(self, action: ConfirmedAction) {
        match action {
            ConfirmedAction::Help(_) if !self.session.is_at_stake() || self.bar.is_on.get() => {
                self.perform(action);
            }
            _ => self.question.set(Some(action)),
        }
    }

    fn perform(self, action: ConfirmedAction) {
        match action {
            ConfirmedAction::Resign(color) => self.session.resign(color),
            ConfirmedAction::Restart => self.session.restart(),
            ConfirmedAction::Help(Aid::Undo) => self.session.undo(),
            ConfirmedAction::Help(Aid::Hint) => self.session.ask_for_hint(),
            ConfirmedAction::Help(Aid::Evaluation) => self.bar.toggle(),
        }
    }

    pub fn confirmation(self, action: ConfirmedAction) -> impl IntoView {
        const UNRATED: &str = "The game will be unrated.";
        let (question, answer) = match action {
            ConfirmedAction::Resign(color) => (format!("Give up as {}?", color.title()), "Yes, resign"),
            ConfirmedAction::Restart if untrack(|| self.session.confirmed.read().is_over()) => {
                ("Start this game again?".into(), "Yes, restart")
            }
            ConfirmedAction::Restart => ("Erase these moves?".into(), "Yes, restart"),
            ConfirmedAction::Help(Aid::Undo) => (UNRATED.into(), "Yes, undo"),
            ConfirmedAction::Help(Aid::Hint) => (UNRATED.into(), "Yes, hint"),
            ConfirmedAction::Help(Aid::Evaluation) => (UNRATED.into(), "Yes, show"),
        };
        view! { <Confirmation question answer on_confirm=move || self.perform(action) on_close=move || self.question.set(None) /> }
    }
}
