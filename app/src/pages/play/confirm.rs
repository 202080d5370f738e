//! Asking before an action that the user might regret.

use engine::Color;
use leptos::prelude::*;
use model::Aid;

use super::evaluation::EvalBarSwitch;
use super::session::Session;
use crate::task::on_change;
use crate::widgets::Confirmation;

/// An action that can lose a game, its moves or its rating, and so is confirmed first.
#[derive(Clone, Copy, Hash)]
pub enum ConfirmedAction {
    Resign(Color),
    Restart,
    Help(Aid),
}

/// Asks for confirmation of an action, and performs it if the user agrees.
#[derive(Clone, Copy)]
pub struct Confirmer {
    /// The action that is waiting for the user's answer.
    pub question: RwSignal<Option<ConfirmedAction>>,
    session: Session,
    pub bar: EvalBarSwitch,
}

impl Confirmer {
    pub fn new(session: Session, bar: EvalBarSwitch) -> Confirmer {
        let question = RwSignal::new(None);
        let position = Memo::new(move |_| (session.ply_count(), session.confirmed.read().outcome));
        // A question is withdrawn when the position changes. A question about help stays while the game is
        // still rated, so that the engine's reply does not close it.
        on_change(
            move || position.get(),
            move |_, _| {
                _ = question.write().take_if(|asked| {
                    !matches!(asked, ConfirmedAction::Help(_)) || !session.is_rating_at_stake()
                });
            },
        );
        Confirmer { question, session, bar }
    }

    /// Asks the user to confirm an action. Help that costs no rating is given at once.
    pub fn ask(self, action: ConfirmedAction) {
        match action {
            ConfirmedAction::Help(_) if !self.session.is_rating_at_stake() || self.bar.is_on.get() => {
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
        let question = match action {
            ConfirmedAction::Resign(color) => format!("Give up as {}?", color.title()),
            ConfirmedAction::Restart if untrack(|| self.session.confirmed.read().is_over()) => {
                "Start this game again?".into()
            }
            ConfirmedAction::Restart => "Erase these moves?".into(),
            ConfirmedAction::Help(_) => "The game will be unrated.".into(),
        };
        let answer = match action {
            ConfirmedAction::Resign(_) => "Yes, resign",
            ConfirmedAction::Restart => "Yes, restart",
            ConfirmedAction::Help(Aid::Undo) => "Yes, undo",
            ConfirmedAction::Help(Aid::Hint) => "Yes, hint",
            ConfirmedAction::Help(Aid::Evaluation) => "Yes, show",
        };
        view! { <Confirmation question answer on_confirm=move || self.perform(action) on_close=move || self.question.set(None) /> }
    }
}
