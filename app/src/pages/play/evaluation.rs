//! The evaluation bar, and the engine's line as it deepens.

use engine::Color;
use leptos::prelude::*;
use model::Analysis;

use super::session::Session;
use crate::flow::live;
use crate::settings::{Settings, SharedSettings};

/// Whether the evaluation bar is on. In a rated game that is under way, the setting is not enough: the user
/// must also accept that the game becomes unrated, which the server sees to from the user's first move on.
#[derive(Clone, Copy)]
pub struct EvalBarSwitch {
    pub is_on: Memo<bool>,
    is_accepted: RwSignal<bool>,
    settings: SharedSettings,
}

impl EvalBarSwitch {
    pub fn new(session: Session) -> EvalBarSwitch {
        let settings = Settings::current();
        let is_accepted = RwSignal::new(untrack(|| settings.get().evaluation && !session.has_moved()));
        let is_on = Memo::new(move |_| {
            let is_wanted = settings.get().evaluation && (is_accepted.get() || !session.is_rating_at_stake());
            is_wanted && session.confirmed.read().allows_advice()
        });
        EvalBarSwitch { is_on, is_accepted, settings }
    }

    pub fn toggle(self) {
        let is_on = !self.is_on.get();
        self.is_accepted.set(is_on);
        self.settings.change(|own| own.evaluation = is_on);
    }
}

/// Whether the board shows the end of a game that the rules have ended.
fn is_at_the_end(session: Session) -> bool {
    session.confirmed.read().outcome.is_by_the_rules() && !session.is_browsing()
}

/// Returns White's winning chances. The last position's value stays until the next arrives, so the bar never
/// jumps to the middle.
pub fn chances(session: Session, analysis: RwSignal<Option<Analysis>>) -> f64 {
    if is_at_the_end(session) {
        match session.confirmed.read().winner {
            Some(Color::White) => 100.0,
            Some(Color::Black) => 0.0,
            None => 50.0,
        }
    } else {
        analysis.read().as_ref().map_or(50.0, Analysis::chances)
    }
}

/// The engine's score, search depth and best line for the position on the board.
#[component]
pub fn EngineLine(session: Session, analysis: RwSignal<Option<Analysis>>) -> impl IntoView {
    let texts = Memo::new(move |_| match analysis.get() {
        _ if is_at_the_end(session) => ["The game is over".into(), String::new(), String::new()],
        Some(analysis) if analysis.fen == session.scene.read().frame.fen => {
            let [score, basis] =
                analysis.headline(session.confirmed.read().variant, session.scene.read().frame.turn);
            let best = analysis.lines.first().map_or(&[][..], |best| &best.notation);
            let line = session.confirmed.read().start.numbered_line(session.scene.read().ply, best);
            [score, basis, line]
        }
        _ => ["…".into(), "Evaluating".into(), String::new()],
    });
    view! {
        <div class="engine-line">
            <b>{live(move || texts.read()[0].clone())}</b>
            <span class="depth">{live(move || texts.read()[1].clone())}</span>
            <span class="line">{live(move || texts.read()[2].clone())}</span>
        </div>
    }
}
