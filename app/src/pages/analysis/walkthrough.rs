//! "Walk me through it": a guided tour of one side's key moments in a review.

use engine::Color;
use leptos::prelude::*;
use model::tree::ROOT;
use model::{Credit, FaultyMove, Move, Report, sign};

use super::state::AnalysisState;
use crate::board::{Arrow, ArrowStyle};
use crate::flow::live;

/// A key moment of a game: a fault, or a move that deserves praise.
#[derive(Clone, PartialEq)]
pub struct KeyMoment {
    /// The number of moves before this one.
    pub ply: usize,
    /// The numbered move with its glyph, such as "12… Qh4??".
    pub label: String,
    pub glyph: u8,
    pub verdict: &'static str,
    pub reason: String,
    pub fault: Option<FaultyMove>,
}

impl KeyMoment {
    /// Returns the key moments of one side, in order.
    pub fn all(report: &Report, state: AnalysisState, side: Color) -> Vec<KeyMoment> {
        let game = state.game.read_value();
        let annotated = state.annotated.read_untracked();
        let moment = |(ply, played): (usize, &Move)| {
            let fault = report.faults.iter().find(|fault| fault.ply == ply);
            let (glyph, verdict, reason) = match fault {
                Some(fault) => (fault.severity.glyph(), fault.severity.name(), &*fault.reason),
                None => {
                    let good = report.good_moves.iter().find(|good| good.ply == ply)?;
                    (Credit::GLYPH, good.merit.title(), &*good.reason)
                }
            };
            let label = annotated.start.numbered(ply, &played.notation, true) + &sign(glyph);
            Some(KeyMoment { ply, label, glyph, verdict, reason: reason.into(), fault: fault.cloned() })
        };
        game.iter().enumerate().filter(|(_, played)| played.piece.color == side).filter_map(moment).collect()
    }
}

/// The state of a walkthrough: the key moments, and the one on the board.
#[derive(Clone, Copy)]
pub struct Walkthrough {
    state: AnalysisState,
    moments: StoredValue<Vec<KeyMoment>>,
    index: RwSignal<usize>,
}

impl Walkthrough {
    pub fn begin(state: AnalysisState, moments: Vec<KeyMoment>, index: usize) -> Walkthrough {
        // The board owns the walkthrough's signals, since the button that started it is about to be removed.
        let walkthrough = state.owner.read_value().with(|| Walkthrough {
            state,
            moments: StoredValue::new(moments),
            index: RwSignal::new(index),
        });
        walkthrough.go_to(index);
        // On a phone that button may have been far below the board.
        window().scroll_to_with_x_and_y(0.0, 0.0);
        walkthrough
    }

    fn moment(self) -> KeyMoment {
        self.moments.read_value()[self.index.get()].clone()
    }

    fn go_to(self, index: usize) {
        self.index.set(index);
        self.state.go_to_ply(self.moment().ply + 1);
    }

    /// Whether the board shows the end of a line that leaves the game after `ply` moves.
    fn shows(self, ply: usize, line: &[Move]) -> bool {
        self.state.tree.read().follow(ROOT, self.state.game.read_value().iter().take(ply).chain(line))
            == Some(self.state.cursor.get())
    }

    pub fn arrows(self) -> Vec<Arrow> {
        let Some(FaultyMove { ply, better, refutation, .. }) = self.moment().fault else { return Vec::new() };
        let arrow =
            |line: &[Move], style: ArrowStyle| line.first().map(|mv| Arrow { gesture: mv.gesture(), style });
        let is_before = self.shows(ply, &[]);
        let is_after = self.shows(ply + 1, &[]);
        let arrows = [
            arrow(&refutation, ArrowStyle::FaultyMove).filter(|_| is_after),
            arrow(&better, ArrowStyle::Better).filter(|_| is_before || is_after),
        ];
        arrows.into_iter().flatten().collect()
    }
}

/// The panel of a walkthrough: the verdict on the move, the lines that explain it, and the buttons.
#[component]
pub fn WalkthroughCard(walkthrough: Walkthrough, #[prop(into)] on_stop: Callback<()>) -> impl IntoView {
    let state = walkthrough.state;
    let count = walkthrough.moments.read_value().len();
    let line = move |title: &'static str, kind: &'static str, ply: usize, moves: Vec<Move>| {
        let word = |length: usize| {
            let label = state.annotated.read_untracked().start.numbered(
                ply + length - 1,
                &moves[length - 1].notation,
                length == 1,
            );
            let part = StoredValue::new(moves[..length].to_vec());
            view! {
                <button type="button" class="move" aria-current=move || walkthrough.shows(ply, &part.read_value()).then_some("true") on:click=move |_| state.preview(ply, &part.read_value())>
                    {label}
                </button>
            }
        };
        (!moves.is_empty()).then(|| view! { <div class=format!("line {kind}") role="group" aria-label=title><b>{title}</b>{(1..=moves.len()).map(word).collect_view()}</div> })
    };
    let lines = move || {
        let FaultyMove { ply, better, refutation, .. } = walkthrough.moment().fault?;
        Some([line("Then", "refutation", ply + 1, refutation), line("Better", "better", ply, better)])
    };
    let words = move || {
        let KeyMoment { label, glyph, verdict, reason, .. } = walkthrough.moment();
        view! { <h2><span data-glyph=glyph>{label}</span>" "<small>{verdict}</small></h2><p>{reason}</p> }
    };
    let is_last = move || walkthrough.index.get() + 1 == count;
    let stop = move || on_stop.run(());
    view! {
        <div class="walk">
            <div role="status">{live(words)}</div>
            <div class="lines">{live(lines)}</div>
            <div class="actions" data-repeats=move || (!is_last()).then_some("")>
                <button type="button" class="button primary" on:click=move |_| if is_last() { stop() } else { walkthrough.go_to(walkthrough.index.get() + 1) }>
                    {live(move || if is_last() { "Finish" } else { "Next" })}
                </button>
                <button type="button" class="button" disabled=move || walkthrough.index.get() == 0 on:click=move |_| walkthrough.go_to(walkthrough.index.get() - 1)>"Back"</button>
                <small>{live(move || format!("{} of {count}", walkthrough.index.get() + 1))}</small>
                <button type="button" class="button" on:click=move |_| stop()>"Stop"</button>
            </div>
        </div>
    }
}
