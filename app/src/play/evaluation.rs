//! The evaluation bar, and the engine's line as it deepens.

use engine::Color;
use leptos::prelude::*;

use super::session::Session;
use crate::model::{Analysis, Evaluation};

/// The lead at which the bar is about three quarters full. It is a scale for the eye, not a forecast.
const CENTIPAWN_SCALE: f64 = 350.0;

/// White's share of the bar, from 0 to 1.
fn share(evaluation: Evaluation) -> f64 {
    match evaluation {
        Evaluation::Centipawns(lead) => {
            (1.0 / (1.0 + (-f64::from(lead) / CENTIPAWN_SCALE).exp())).clamp(0.04, 0.96)
        }
        Evaluation::Mate(moves) => f64::from(moves > 0),
    }
}

fn label(evaluation: Evaluation) -> String {
    match evaluation {
        Evaluation::Centipawns(lead) if lead.abs() < 5 => "0.0".into(),
        Evaluation::Centipawns(lead) => format!("{:+.1}", f64::from(lead) / 100.0),
        Evaluation::Mate(moves) => format!("#{moves}"),
    }
}

/// A line from the position shown, with its move numbers: `12… Nf6 13. e5`.
fn numbered(session: Session, line: &[String]) -> String {
    let (game, shown) = (session.confirmed.read(), session.scene.read().ply);
    let entry = |(ply, notation): (usize, &String)| match game.start.number_of(ply) {
        (number, Color::White) => format!("{number}.\u{a0}{notation}"),
        (number, Color::Black) if ply == shown => format!("{number}…\u{a0}{notation}"),
        _ => notation.clone(),
    };
    (shown..).zip(line).map(entry).collect::<Vec<_>>().join(" ")
}

/// Whether the board shows the end of a game that the rules have ended.
fn is_at_the_end(session: Session) -> bool {
    session.confirmed.read().outcome.is_by_the_rules() && !session.is_browsing()
}

#[component]
pub fn Gauge(session: Session, analysis: RwSignal<Option<Analysis>>) -> impl IntoView {
    // The last position's value stays until the next arrives, so the bar never jumps to the middle.
    let white = move || match is_at_the_end(session) {
        true => session.confirmed.read().winner.map_or(0.5, |winner| f64::from(winner == Color::White)),
        false => analysis.read().as_ref().map_or(0.5, |analysis| share(analysis.evaluation)),
    };
    view! {
        <div
            class="gauge"
            class:flipped=move || session.bottom.get() == Color::Black
            role="meter"
            aria-label="White's advantage"
            aria-valuenow=move || format!("{:.0}", 100.0 * white())
            style=move || format!("--white:{:.3}", white())
        />
    }
}

#[component]
pub fn EngineLine(session: Session, analysis: RwSignal<Option<Analysis>>) -> impl IntoView {
    let texts = Memo::new(move |_| match analysis.get() {
        _ if is_at_the_end(session) => ["The game is over".into(), String::new(), String::new()],
        Some(analysis) if analysis.fen == session.scene.read().frame.fen => [
            label(analysis.evaluation),
            format!("Depth {}", analysis.depth),
            numbered(session, &analysis.line),
        ],
        _ => ["…".into(), "Evaluating".into(), String::new()],
    });
    view! {
        <div class="engine-line">
            <b>{move || texts.read()[0].clone()}</b>
            <span class="depth">{move || texts.read()[1].clone()}</span>
            <span class="line">{move || texts.read()[2].clone()}</span>
        </div>
    }
}
