//! Asking before an action that the user might regret.

use engine::Color;
use leptos::prelude::*;
use model::Aid;

use super::coach::Coach;
use super::evaluation::EvalBarSwitch;
use super::session::Session;
use crate::task::on_change;
use crate::widgets::Confirmation;

/// An action that can lose a game, its moves or its rating, and so is confirmed first.
#[derive(Clone, Copy, Hash)]
pub enum ConfirmedAction {
    Resign(Color),
    /// Offers the engine a draw, which it may accept at once.
    OfferDraw,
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
    pub coach: Coach,
}

impl Confirmer {
    pub fn new(session: Session, bar: EvalBarSwitch, coach: Coach) -> Confirmer {
        let question = RwSignal::new(None);
        // A question stays through the opponent's move, or the answer would land on the button beneath it. It is
        // withdrawn when the game ends or begins again, and when the user moves instead of answering.
        let outcome = Memo::new(move |_| session.confirmed.read().outcome);
        on_change(move || outcome.get(), move |_, _| question.set(None));
        on_change(
            move || session.pending.read().is_some(),
            move |&has_moved, _| {
                if has_moved {
                    question.set(None);
                }
            },
        );
        Confirmer { question, session, bar, coach }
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
            ConfirmedAction::OfferDraw => self.session.offer_engine_a_draw(),
            ConfirmedAction::Restart => self.session.restart(),
            ConfirmedAction::Help(Aid::PlayOn) => self.session.play_on(),
            ConfirmedAction::Help(Aid::Undo) => self.session.undo(),
            ConfirmedAction::Help(Aid::Hint) => self.session.ask_for_hint(),
            ConfirmedAction::Help(Aid::Evaluation) => self.bar.toggle(),
            ConfirmedAction::Help(Aid::Coach) => self.coach.toggle(),
        }
    }

    pub fn confirmation(self, action: ConfirmedAction) -> impl IntoView {
        let question = match action {
            ConfirmedAction::Resign(color) => format!("Resign as {}?", color.title()),
            ConfirmedAction::OfferDraw => "Offer a draw?".into(),
            ConfirmedAction::Restart if untrack(|| self.session.confirmed.read().is_over()) => {
                "Start this game again?".into()
            }
            ConfirmedAction::Restart => "Erase these moves?".into(),
            ConfirmedAction::Help(_) => "The game will be unrated.".into(),
        };
        let answer = match action {
            ConfirmedAction::Resign(_) => "Yes, resign",
            ConfirmedAction::OfferDraw => "Yes, offer",
            ConfirmedAction::Restart => "Yes, restart",
            ConfirmedAction::Help(Aid::PlayOn) => "Yes, play on",
            ConfirmedAction::Help(Aid::Undo) => "Yes, undo",
            ConfirmedAction::Help(Aid::Hint) => "Yes, hint",
            ConfirmedAction::Help(Aid::Evaluation) => "Yes, show",
            ConfirmedAction::Help(Aid::Coach) => "Yes, coach",
        };
        view! { <Confirmation question answer on_confirm=move || self.perform(action) on_close=move || self.question.set(None) /> }
    }
}
