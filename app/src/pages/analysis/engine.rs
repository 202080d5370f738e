//! The engine's lines as they deepen, and their arrows.

use engine::Color;
use leptos::prelude::*;
use model::{Analysis, Evaluation, Outcome, Proof, Subscription, Update, Variation};

use super::state::AnalysisState;
use crate::arena::connect;
use crate::board::{Arrow, ArrowStyle};
use crate::flow::{For, live};
use crate::settings::Settings;

/// A move that loses this many percentage points of winning chances would be a fault in a review, so it gets
/// no arrow.
const ARROW_GAP: f64 = 5.0;

/// The engine's live analysis of the position on the board.
#[derive(Clone, Copy)]
pub struct Engine {
    pub is_running: Memo<bool>,
    /// White's winning chances. The last position's value stays until the next arrives, so the bar never
    /// jumps to the middle.
    pub chances: Signal<f64>,
    /// `Some` when the position has no legal move. It holds the winner, or `None` for a draw.
    pub ending: Memo<Option<Option<Color>>>,
    /// The latest analysis, if it is of the position on the board.
    current: Memo<Option<Analysis>>,
}

impl Engine {
    pub fn new(state: AnalysisState, is_engine_hidden: Memo<bool>) -> Engine {
        let settings = Settings::current();
        let is_running = Memo::new(move |_| settings.get().engine && !is_engine_hidden.get());
        let subscription = Memo::new(move |_| Subscription {
            analyse: is_running.get().then(|| state.line.get()),
            lines: Some(settings.get().lines),
            about: state.advised_game(),
            ..Subscription::default()
        });
        connect(subscription, state.is_online, move |update| match update {
            Update::Analysis(analysis) => state.analysis.set(Some(analysis)),
            Update::Error(error) => state.show_error(&error),
            _ => {}
        });
        let ending = Memo::new(move |_| {
            state.position(|position| position.legal.is_empty().then_some(position.winner)).flatten()
        });
        let chances = Signal::derive(move || match ending.get() {
            Some(Some(Color::White)) => 100.0,
            Some(Some(Color::Black)) => 0.0,
            Some(None) => 50.0,
            None => state.analysis.read().as_ref().map_or(50.0, Analysis::chances),
        });
        let is_current =
            move |analysis: &Analysis| is_running.get() && analysis.fen == state.scene.read().frame.fen;
        Engine {
            is_running,
            chances,
            ending,
            current: Memo::new(move |_| state.analysis.get().filter(is_current)),
        }
    }

    pub fn evaluation(self) -> Option<Evaluation> {
        Some(self.current.read().as_ref()?.lines.first()?.evaluation)
    }

    /// Whether the result with best play is known.
    pub fn is_proved(self) -> bool {
        self.current.read().as_ref().and_then(|analysis| analysis.lines.first()?.proof).is_some()
    }

    /// Returns arrows for the best move and its close alternatives. The best comes last, so that it is drawn
    /// on top.
    pub fn arrows(self) -> Vec<Arrow> {
        let Some(analysis) = self.current.get() else { return Vec::new() };
        let good_lines = analysis
            .lines
            .iter()
            .enumerate()
            .filter(|(rank, line)| *rank == 0 || line.proof != Some(Proof::Loss))
            .filter(|(_, line)| (line.chances - analysis.chances()).abs() < ARROW_GAP);
        let arrow = |(rank, line): (usize, &Variation)| Arrow {
            gesture: line.first.clone(),
            style: if rank == 0 { ArrowStyle::Best } else { ArrowStyle::Alternative },
        };
        good_lines.map(arrow).rev().collect()
    }
}

/// The engine's switch, its evaluation, and its best lines.
#[component]
pub fn EngineLines(state: AnalysisState, engine: Engine) -> impl IntoView {
    let settings = Settings::current();
    let headline =
        Memo::new(move |_| match (state.position(|position| position.outcome), engine.current.get()) {
            (Some(Outcome::Checkmate), _) => ["Checkmate".into(), String::new()],
            (Some(Outcome::Stalemate), _) => ["Stalemate".into(), String::new()],
            (Some(Outcome::NoMoves), _) => {
                ["No legal move".into(), format!("{} has lost", state.scene.read().frame.turn.title())]
            }
            (_, Some(analysis)) => {
                analysis.headline(state.line.read().variant, state.scene.read().frame.turn)
            }
            _ if engine.is_running.get() => ["…".into(), String::new()],
            _ => [String::new(), "The engine is off".into()],
        });
    let count = Memo::new(move |_| if engine.is_running.get() { settings.get().lines } else { 0 });
    let option = move |lines: usize| {
        let label = model::counted(lines, "line");
        view! { <option value=lines selected=move || settings.get().lines == lines>{label}</option> }
    };
    view! {
        <div class="engine-head">
            <input
                type="checkbox"
                role="switch"
                aria-label="Engine"
                checked=settings.get_untracked().engine
                prop:checked=move || settings.get().engine
                on:change=move |event| settings.change(|own| own.engine = event_target_checked(&event))
            />
            <b>{live(move || headline.read()[0].clone())}</b>
            <span class="depth">{live(move || headline.read()[1].clone())}</span>
            <select aria-label="Number of lines" on:change=move |event| settings.change(|own| own.set_lines(&event_target_value(&event)))>
                {(1..=Analysis::MAX_LINES).map(option).collect_view()}
            </select>
        </div>
        // Every row is there from the start, so that nothing shifts when the lines arrive.
        <ol class="engine-lines" aria-label="The engine's lines">
            <For each=move || 0..count.get() key=|rank| *rank let:rank>
                <Row state line=Memo::new(move |_| engine.current.read().as_ref()?.lines.get(rank).cloned()) />
            </For>
        </ol>
    }
}

/// One line of the engine's. A click on a move plays the line up to that move.
#[component]
fn Row(state: AnalysisState, line: Memo<Option<Variation>>) -> impl IntoView {
    let length = Memo::new(move |_| line.read().as_ref().map_or(0, |line| line.codes.len()));
    let label = move |index: usize| {
        let ply = state.scene.read().ply + index;
        let notation = line.read().as_ref()?.notation.get(index)?.clone();
        Some(state.annotated.read().start.numbered(ply, &notation, index == 0))
    };
    let follow = move |index: usize| {
        let codes = line.get().map(|line| line.codes.into_iter().take(index + 1).collect());
        state.inspect(codes.unwrap_or_default(), move |after| state.play(&after.history));
    };
    view! {
        <li>
            <b>{live(move || line.read().as_ref().map(Variation::score))}</b>
            <For each=move || 0..length.get() key=|index| *index let:index>
                <button type="button" tabindex=if index == 0 { "0" } else { "-1" } on:click=move |_| follow(index)>
                    {live(move || label(index))}
                </button>
            </For>
        </li>
    }
}
